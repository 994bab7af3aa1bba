# shellcheck shell=bash
# The JavaScript library and the playground, whose sources are in tools/web.

# Static files: the playground's page, with the library in `library`.
site=$PWD/build/web/site

in_web() { (cd "${root:?}/tools/web" && "$@"); }

need_web_tools() {
  has npm || need nodejs npm
  [[ tools/web/node_modules/.package-lock.json -nt tools/web/package-lock.json ]] && return
  say "Installing TypeScript and its checkers"
  quietly in_web npm ci --ignore-scripts --no-audit --no-fund
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || has chromium || need chromium
  export CHROMIUM=${CHROMIUM:-$(command -v chromium)}
}

build_site() {
  need_web_tools
  build_platform wasm pf_web
  rm -rf "$site"
  quietly in_web npm run build
  cp build-wasm/bin/pf.wasm "$site/library"
  cp tools/web/playground/index.html "$site"
  cp tools/web/playground/style.css "$site/playground"
  add_notices "$site" "${runtime_libraries[@]:?}"
  # Emscripten links its own C and C++ libraries in.
  local emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  cp "$emscripten/LICENSE" "$site/notices/emscripten.txt"
  cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$site/notices/musl.txt"
  cp "$emscripten/system/lib/libcxx/LICENSE.TXT" "$site/notices/llvm.txt"
}

command_playground() {
  build_site
  say "Serving build/web/site until Ctrl-C. Open this address:"
  node build/web/serve.mjs "$site" "${1:-8000}"
}

command_lint-web() {
  need_web_tools
  in_web npm run --silent lint
}

command_test-web() {
  configure release
  quietly cmake --build --preset release --target portable_maps
  build_site
  need_chromium
  node --test tools/web/tests/*.test.js
  say "pf.wasm is $(gzip -9 <"$site/library/pf.wasm" | wc -c) bytes when gzipped"
}
