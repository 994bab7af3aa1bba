using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Pf.Native;

namespace Pf
{
    /// <summary>A compiled map. It is immutable, and threads may share it.</summary>
    public sealed class Map : Handle
    {
        // Every other object is made from a map, so this is the first use of the library's structs.
        Map(string action, Create create)
        {
            RequireMatchingLibrary();
            Acquire(action, create);
        }

        internal override void Destroy() => pf_map_close(handle);

        public static Map Open(string path, OpenFlags flags = 0, NativeAllocator allocator = default)
        {
            var options = new OpenOptions { Allocator = allocator, Flags = flags };
            return new Map($"open {path}", (out IntPtr map) => pf_map_open_file(ToUtf8(path), ref options, out map));
        }

        /// <summary>Takes a copy, since the collector moves arrays.</summary>
        public static Map Open(byte[] bytes, OpenFlags flags = 0, NativeAllocator allocator = default)
        {
            GCHandle pin = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            try { return Open(pin.AddrOfPinnedObject(), bytes.Length, flags | OpenFlags.Copy, allocator); }
            finally { pin.Free(); }
        }

        /// <summary>Uses native memory in place. It must outlive the map and all made from it.</summary>
        public static Map Open(IntPtr bytes, long size, OpenFlags flags = 0, NativeAllocator allocator = default)
        {
            if (size < 0) throw new ArgumentOutOfRangeException(nameof(size));
            var options = new OpenOptions { Allocator = allocator, Flags = flags };
            return new Map("open the map",
                (out IntPtr map) => pf_map_open_bytes(bytes, (IntPtr)size, ref options, out map));
        }

        /// <summary>
        /// Makes a map from the game's own tiles, row by row. Without a terrain for each of the 256
        /// tiles, 0 is blocked and the rest are plain. With hpa, its worlds build HPA*.
        /// </summary>
        public static Map CreateGrid(byte[] tiles, int width, int height, Moves moves = Moves.Eight,
            ushort[] terrain = null, int rowBytes = 0, bool hpa = false, NativeAllocator allocator = default,
            GridAgent[] agents = null, GridLink[] links = null)
        {
            if (rowBytes < 0) throw new ArgumentOutOfRangeException(nameof(rowBytes));
            RequireLength(tiles.Length, (height - 1L) * Math.Max(rowBytes, width) + width, nameof(tiles));
            var pins = new List<GCHandle>();
            Func<Array, IntPtr> pin = array =>
            {
                if (array == null) return IntPtr.Zero;
                if (array is ushort[]) RequireLength(array.Length, 256, nameof(terrain));
                pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
                return pins[pins.Count - 1].AddrOfPinnedObject();
            };
            try
            {
                var options = new GridOptions
                {
                    Allocator = allocator, Moves = moves, RowBytes = (IntPtr)rowBytes, Terrain = pin(terrain),
                    Hpa = hpa ? 1 : 0
                };
                NativeGridAgent[] kinds = Array.ConvertAll(agents ?? Array.Empty<GridAgent>(), agent => new NativeGridAgent
                {
                    Name = pin(agent.Name == null ? null : ToUtf8(agent.Name)), Size = agent.Size,
                    Terrain = pin(agent.Terrain)
                });
                return new Map("create the grid", (out IntPtr map) => pf_map_create_grid_with(tiles, width, height,
                    ref options, kinds, (IntPtr)kinds.Length, links, (IntPtr)(links?.Length ?? 0), out map));
            }
            finally { pins.ForEach(held => held.Free()); }
        }

        public MapInfo Info
        {
            get
            {
                pf_map_get_info(this, out MapInfo info);
                return info;
            }
        }

        /// <summary>Null if there is no such agent.</summary>
        public string AgentName(uint agent) => FromUtf8(pf_map_agent_name(this, agent));

        public uint AreaCount(uint agent = 0) => pf_map_area_count(this, agent);
        public Status GetArea(uint index, out Area area, uint agent = 0) => pf_map_get_area(this, agent, index, out area);

        public bool Supports(Method method, uint agent = 0) => pf_map_supports(this, agent, method) != 0;

        /// <summary>Writes the artifact with nothing compressed. ShortBuffer sets the size too.</summary>
        public Status WriteStored(Span<byte> bytes, out long size)
        {
            Status status = pf_map_write_stored(this, ref GetReference(bytes), (IntPtr)bytes.Length, out IntPtr needed);
            size = (long)needed;
            return status;
        }
    }
}
