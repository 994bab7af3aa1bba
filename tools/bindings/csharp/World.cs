using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Pf.Native;

namespace Pf
{
    /// <summary>A game's changes to a map. Edits take effect together at the next commit.</summary>
    public sealed class World : Handle
    {
        public const uint EveryAgent = uint.MaxValue;

        public World(Map map, NativeAllocator allocator = default)
        {
            Acquire("create a world", (out IntPtr world) => pf_world_create(map, ref allocator, out world), map);
        }

        /// <summary>For a grid with room for this many added links at once.</summary>
        public World(Map map, uint linkCapacity, NativeAllocator allocator = default)
        {
            var options = new WorldOptions { Allocator = allocator, LinkCapacity = linkCapacity };
            Acquire("create a world", (out IntPtr world) => pf_world_create_with(map, ref options, out world), map);
        }

        World(World source, NativeAllocator allocator)
        {
            Acquire("create a snapshot",
                (out IntPtr snapshot) => pf_world_create_snapshot(source, ref allocator, out snapshot), null, source);
        }

        internal override void Destroy() => pf_world_destroy(handle);

        /// <summary>A second world, equal to this one, that other threads can query while this commits.</summary>
        public World CreateSnapshot(NativeAllocator allocator = default) => new World(this, allocator);

        /// <summary>Makes this snapshot equal to its world again.</summary>
        public Status UpdateSnapshot(SnapshotFlags flags = 0) => pf_world_update_snapshot(this, flags);

        public Status SetCells(CellRectangle cells, ushort terrain, uint agent = EveryAgent) =>
            pf_world_set_cells(this, cells, terrain, agent);

        /// <summary>Takes a terrain for each cell, row by row.</summary>
        public Status StampCells(CellRectangle cells, ReadOnlySpan<ushort> terrain, uint agent = EveryAgent)
        {
            RequireLength(terrain.Length, (long)cells.Width * cells.Height, nameof(terrain));
            return pf_world_stamp_cells(this, cells, ref GetReference(terrain), agent);
        }

        public Status RestoreCells(CellRectangle cells) => pf_world_restore_cells(this, cells);
        public Status RestoreCells(CellRectangle cells, uint agent) => pf_world_restore_agent_cells(this, cells, agent);
        public Status SetEdge(Cell from, Cell to, Edge edge, uint agent = EveryAgent) =>
            pf_world_set_edge(this, from, to, edge, agent);
        public Status SetFace(uint face, bool open) => pf_world_set_face(this, face, open ? 1 : 0);
        public Status AddGridLink(GridLink link, out uint id) => pf_world_add_grid_link(this, ref link, out id);
        public Status RemoveGridLink(uint id) => pf_world_remove_grid_link(this, id);
        public Status GetGridLink(uint id, out GridLink link) => pf_world_get_grid_link(this, id, out link);
        public Status SetLink(uint link, bool enabled) => pf_world_set_link(this, link, enabled ? 1 : 0);

        /// <summary>Only an outline needs corners.</summary>
        public Status AddObstacle(Obstacle obstacle, out uint id, Offset[] corners = null)
        {
            if (corners == null) return pf_world_add_obstacle(this, ref obstacle, out id);
            GCHandle pinned = GCHandle.Alloc(corners, GCHandleType.Pinned);
            try
            {
                obstacle.corners = pinned.AddrOfPinnedObject();
                obstacle.cornerCount = (IntPtr)corners.Length;
                return pf_world_add_obstacle(this, ref obstacle, out id);
            }
            finally { pinned.Free(); }
        }
        public Status MoveObstacle(uint id, Position at, Offset heading = default) =>
            pf_world_move_obstacle(this, id, at, heading);
        public Status RemoveObstacle(uint id) => pf_world_remove_obstacle(this, id);
        public Status GetObstacle(uint id, out Obstacle obstacle) => pf_world_get_obstacle(this, id, out obstacle);

        public Status AddMeshLink(MeshLink link, out uint id) => pf_world_add_mesh_link(this, ref link, out id);
        public Status RemoveMeshLink(uint id) => pf_world_remove_mesh_link(this, id);
        public Status GetMeshLink(uint id, out MeshLink link) => pf_world_get_mesh_link(this, id, out link);

        /// <summary>No thread may query the world meanwhile.</summary>
        public Status Commit() => pf_world_commit(this);

        /// <summary>Reads an agent's ground as last committed, row by row.</summary>
        public Status GetCells(CellRectangle cells, Span<ushort> terrain, uint agent = 0)
        {
            RequireLength(terrain.Length, (long)cells.Width * cells.Height, nameof(terrain));
            return pf_world_get_cells(this, cells, ref GetReference(terrain), agent);
        }

        public Status GetCell(Cell cell, out ushort terrain, uint agent = 0)
        {
            terrain = TerrainCost.Blocked;
            return pf_world_get_cells(this, new CellRectangle(cell.X, cell.Y, 1, 1), ref terrain, agent);
        }

        public ulong CommitCount => pf_world_commit_count(this);

        /// <summary>Lists where a grid has changed since that CommitCount. ShortBuffer sets the count too.</summary>
        public Status ListChanges(ulong since, Span<CellRectangle> changes, out int count, uint agent = 0)
        {
            Status status = pf_world_list_changes(
                this, agent, since, ref GetReference(changes), (IntPtr)changes.Length, out IntPtr needed);
            count = (int)needed;
            return status;
        }

        /// <summary>ShortBuffer sets the count too.</summary>
        public Status ListEdits(Span<Edit> edits, out int count)
        {
            Status status = pf_world_list_edits(this, ref GetReference(edits), (IntPtr)edits.Length, out IntPtr needed);
            count = (int)needed;
            return status;
        }

        /// <summary>ShortBuffer sets the size too.</summary>
        public Status Save(Span<byte> bytes, out int size)
        {
            Status status = pf_world_save(this, ref GetReference(bytes), (IntPtr)bytes.Length, out IntPtr needed);
            size = (int)needed;
            return status;
        }

        /// <summary>Stages a return to the saved state.</summary>
        public Status Load(ReadOnlySpan<byte> bytes) =>
            pf_world_load(this, ref GetReference(bytes), (IntPtr)bytes.Length);
    }
}
