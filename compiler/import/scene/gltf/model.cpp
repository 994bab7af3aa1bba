#include "compiler/import/scene/gltf/model.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstring>
#include <span>

#include "compiler/import/limits.hpp"
#include "compiler/import/scene/gltf/prepare_json.hpp"
#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kGlbHeaderBytes = 20;
constexpr size_t kGlbChunkHeaderBytes = 8;

template <class Number>
Number number_at(const void* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

template <class Integer>
double integer_at(const void* bytes, bool normalized) {
  const double value = number_at<Integer>(bytes);
  return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

double component_at(const void* bytes, int type, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return integer_at<int8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return integer_at<uint8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return integer_at<int16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return integer_at<uint16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return number_at<float>(bytes);
    default:
      return number_at<uint32_t>(bytes);
  }
}

std::span<char> json_of_glb(std::string& bytes, const GltfModel& model) {
  if (bytes.size() < kGlbHeaderBytes) model.damaged("it is cut short");
  if (const auto version = number_at<uint32_t>(&bytes[4]); version != 2) {
    model.damaged(fmt::format("its version is {} and not 2", version));
  }
  if (const auto size = number_at<uint32_t>(&bytes[8]); size > bytes.size()) {
    model.damaged(fmt::format("it is cut short, at {} of {} bytes", bytes.size(), size));
  }
  const std::span<char> rest = std::span(bytes).subspan(kGlbHeaderBytes);
  return rest.first(std::min<size_t>(rest.size(), number_at<uint32_t>(&bytes[12])));
}

struct BufferReader {
  const std::filesystem::path& owner;
  SourceFiles& files;

  static bool read(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& name,
                   void* self) {
    const auto& [owner, files] = *static_cast<BufferReader*>(self);
    // tinygltf decodes a `+` as a space, which is right only in a web form.
    const auto with_plus = named_by(owner, boost::replace_all_copy(name, " ", "+"));
    const auto plain = named_by(owner, name);
    std::error_code unseen;
    try {
      const std::string bytes =
          files.read_bytes(!exists(plain, unseen) && exists(with_plus, unseen) ? with_plus : plain);
      out->assign(bytes.begin(), bytes.end());
    } catch (const InputError& error) {
      throw InputError(owner, fmt::format("it needs the buffer {}", error.what()));
    }
    return true;
  }
};

// Its messages end in line breaks, and may quote a whole embedded buffer.
std::string first_complaint(const std::string& errors) {
  constexpr size_t kMostLetters = 160;
  std::string line = errors.substr(0, std::min(errors.find('\n'), kMostLetters));
  std::erase_if(line, [](char letter) { return std::iscntrl(letter, std::locale::classic()); });
  return boost::trim_right_copy_if(line, [](char letter) { return letter == '.'; });
}

}  // namespace

GltfModel::GltfModel(std::filesystem::path file, SourceFiles& files) : file_(std::move(file)) {
  const bool is_binary = files.read_bytes(file_, 4) == "glTF";
  if (!is_binary && lower_extension(file_) == ".glb") damaged("it does not start as a .glb does");
  std::string bytes = is_binary ? files.read_bytes(file_) : files.read_text(file_);
  if (const std::string fault = prepare_gltf_json(is_binary ? json_of_glb(bytes, *this) : bytes);
      !fault.empty()) {
    damaged(fault);
  }
  const auto size = static_cast<unsigned>(bytes.size());
  // tinygltf leaves a chunk's header out when it checks that the chunk is within the file.
  bytes.append(kGlbChunkHeaderBytes, '\0');

  BufferReader buffers{file_, files};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                         .ExpandFilePath = [](const std::string& name, void*) { return name; },
                         .ReadWholeFile = BufferReader::read,
                         .user_data = &buffers});
  loader.SetImageLoader([](auto...) { return true; }, nullptr);
  std::string errors;
  std::string warnings;
  bool loaded = false;
  try {
    loaded = is_binary
                 ? loader.LoadBinaryFromMemory(&model_, &errors, &warnings,
                                               reinterpret_cast<const uint8_t*>(bytes.data()), size)
                 : loader.LoadASCIIFromString(&model_, &errors, &warnings, bytes.data(), size, "");
  } catch (const std::out_of_range&) {
    errors = "a buffer has no bytes";
  }
  refuse_unknown_extensions();
  // A primitive that it cannot read is dropped, and the load still counts as a success.
  if (!loaded || errors.find("Primitive") != std::string::npos) damaged(first_complaint(errors));
  if (!model_.asset.version.starts_with("2.")) {
    damaged(fmt::format("its version is {} and not 2", excerpt(model_.asset.version)));
  }
}

void GltfModel::refuse_unknown_extensions() const {
  constexpr std::string_view kHarmless[] = {
      "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_materials_", "KHR_texture_",
      "EXT_texture_",          "MSFT_texture_",           "KHR_lights_",    "EXT_lights_"};
  for (const std::string& name : model_.extensionsRequired) {
    if (std::ranges::any_of(kHarmless, [&](auto start) { return name.starts_with(start); }))
      continue;
    throw InputError(file_,
                     fmt::format("it needs the extension {}, which pfc does not read; export "
                                 "it without that, and with no mesh compression",
                                 excerpt(name)));
  }
}

void GltfModel::damaged(const std::string& cause) const {
  throw InputError(file_, fmt::format("damaged glTF: {}; export it again as glTF 2.0", cause));
}

size_t GltfModel::count(int accessor) const {
  const size_t count = item(model_.accessors, accessor, "accessor").count;
  if (count > size_t{3} * kMaxSceneFaces) {
    damaged(fmt::format("accessor {} claims {} elements", accessor, count));
  }
  return count;
}

std::vector<double> GltfModel::read(const Layout& layout) const {
  const tinygltf::BufferView& view = item(model_.bufferViews, layout.view, "buffer view");
  const std::vector<unsigned char>& bytes = item(model_.buffers, view.buffer, "buffer").data;
  const int32_t size = tinygltf::GetComponentSizeInBytes(layout.component);
  if (size <= 0 || size > 4) damaged(fmt::format("{} is no component type", layout.component));
  const size_t element = size * layout.width;
  const size_t stride = view.byteStride != 0 ? view.byteStride : element;
  const size_t needed = layout.count == 0 ? 0 : (layout.count - 1) * stride + element;
  if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset ||
      layout.offset > view.byteLength || needed > view.byteLength - layout.offset) {
    damaged(fmt::format("buffer view {} holds less than is read from it", layout.view));
  }
  std::vector<double> numbers(layout.count * layout.width);
  for (size_t i = 0; i < numbers.size(); ++i) {
    const size_t place = i / layout.width * stride + i % layout.width * size;
    numbers[i] = component_at(&bytes[view.byteOffset + layout.offset + place], layout.component,
                              layout.normalized);
  }
  return numbers;
}

std::vector<double> GltfModel::numbers(int accessor, size_t width) const {
  const size_t elements = count(accessor);
  const tinygltf::Accessor& own = model_.accessors[accessor];
  if (static_cast<size_t>(tinygltf::GetNumComponentsInType(own.type)) != width) {
    damaged(fmt::format("accessor {} should have {} numbers in each element", accessor, width));
  }
  const auto values = [&](int view, size_t offset, size_t count) {
    return read({view, offset, count, width, own.componentType, own.normalized});
  };
  if (!own.sparse.isSparse) return values(own.bufferView, own.byteOffset, elements);

  std::vector<double> all = own.bufferView < 0 ? std::vector<double>(elements * width)
                                               : values(own.bufferView, own.byteOffset, elements);
  const auto& sparse = own.sparse;
  const size_t changes = static_cast<uint32_t>(sparse.count);
  const std::vector<double> places =
      read({sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset), changes, 1,
            sparse.indices.componentType, false});
  const std::vector<double> changed =
      values(sparse.values.bufferView, sparse.values.byteOffset, changes);
  for (size_t i = 0; i < changes; ++i) {
    if (!(places[i] >= 0 && places[i] < static_cast<double>(elements))) {
      damaged(fmt::format("accessor {} replaces an element that it does not have", accessor));
    }
    std::copy_n(&changed[i * width], width, &all[static_cast<size_t>(places[i]) * width]);
  }
  return all;
}

}  // namespace pf::compiler
