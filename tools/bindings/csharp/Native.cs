// The calls of pf.h. Every argument is blittable or a handle, and a span is passed as a reference
// to its first item, which pins it: nothing is copied, and no unsafe code is needed.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Pf
{
    static class Native
    {
        // Where the runtime is linked into the game itself, there is no library to load.
#if (PF_STATIC || UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "pf";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        // The PF_VERSION of the header that these declarations follow.
        const uint Version = 200;

        internal struct OpenOptions
        {
            public NativeAllocator Allocator;
            public OpenFlags Flags;
        }

        internal struct GridOptions
        {
            public NativeAllocator Allocator;
            public Moves Moves;
            public IntPtr RowBytes, Terrain;
            public int Hpa;
        }

        internal struct NativeGridAgent
        {
            public IntPtr Name;
            public int Size;
            public IntPtr Terrain;
        }

        internal struct WorldOptions
        {
            public NativeAllocator Allocator;
            public uint LinkCapacity;
        }

        internal struct QueryOptions
        {
            public NativeAllocator Allocator;
            public IntPtr World;
            public uint Agent;
            public Method Method;
            public uint OtherMethods, NodeCapacity, JumpLimit;
            public double Weight;
        }

        internal struct FloatVector
        {
            public float X, Y, Z;
        }

        internal struct CostLayer
        {
            public IntPtr Extra;
            public CellRectangle Cells;
            public IntPtr RowLength;
        }

        /// <summary>A null pointer.</summary>
        internal static ref CostLayer NoLayer => ref MemoryMarshal.GetReference(default(Span<CostLayer>));

        internal struct FlowOptions
        {
            public NativeAllocator Allocator;
            public IntPtr World;
            public uint Agent;
        }

        internal static byte[] ToUtf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        internal static string FromUtf8(IntPtr text) => Marshal.PtrToStringUTF8(text);

        internal static void RequireLength(int length, long needed, string name)
        {
            if (length < needed) throw new ArgumentException($"Holds {length} items of {needed}", name);
        }

        // Structs may differ between minor releases, and a mismatch would corrupt memory.
        internal static void RequireMatchingLibrary()
        {
            uint found;
            try { found = pf_version(); }
            catch (EntryPointNotFoundException) { found = 100; } // Release 0.1 lacks the call.
            if (found / 100 == Version / 100) return;
            throw new NotSupportedException(
                $"The pf library is release {found / 10000}.{found / 100 % 100}, but its C# binding is for " +
                $"{Version / 10000}.{Version / 100 % 100}. Take both from the same release.");
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern uint pf_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pf_status_name(Status status);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pf_method_name(Method method);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_map_open_file(byte[] path, ref OpenOptions options, out IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_map_open_bytes(
            IntPtr bytes, IntPtr size, ref OpenOptions options, out IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_map_create_grid(
            byte[] tiles, int width, int height, ref GridOptions options, out IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_map_create_grid_with(
            byte[] tiles, int width, int height, ref GridOptions options, NativeGridAgent[] agents,
            IntPtr agentCount, GridLink[] links, IntPtr linkCount, out IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_map_close(IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_map_get_info(Map map, out MapInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pf_map_agent_name(Map map, uint agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int pf_map_supports(Map map, uint agent, Method method);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_map_write_stored(
            Map map, ref byte bytes, IntPtr capacity, out IntPtr size);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_create(
            Map map, ref NativeAllocator allocator, out IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_create_with(Map map, ref WorldOptions options, out IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_create_snapshot(
            World world, ref NativeAllocator allocator, out IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_update_snapshot(World snapshot, SnapshotFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_set_cells(
            World world, CellRectangle cells, ushort terrain, uint agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_stamp_cells(
            World world, CellRectangle cells, ref ushort terrain, uint agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_restore_cells(World world, CellRectangle cells);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_restore_agent_cells(
            World world, CellRectangle cells, uint agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_set_edge(World world, Cell from, Cell to, Edge edge, uint agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_set_face(World world, uint face, int open);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_add_grid_link(World world, ref GridLink link, out uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_remove_grid_link(World world, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_get_grid_link(World world, uint id, out GridLink link);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_set_link(World world, uint link, int enabled);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_add_obstacle(World world, ref Obstacle obstacle, out uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_move_obstacle(World world, uint id, Position at, Offset heading);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_remove_obstacle(World world, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_get_obstacle(World world, uint id, out Obstacle obstacle);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_add_mesh_link(World world, ref MeshLink link, out uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_remove_mesh_link(World world, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_get_mesh_link(World world, uint id, out MeshLink link);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_commit(World world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_get_cells(
            World world, CellRectangle cells, ref ushort terrain, uint agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ulong pf_world_commit_count(World world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_list_changes(
            World world, uint agent, ulong since, ref CellRectangle changes, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_list_edits(
            World world, ref Edit edits, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_save(
            World world, ref byte bytes, IntPtr capacity, out IntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_world_load(World world, ref byte bytes, IntPtr size);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_query_create(Map map, ref QueryOptions options, out IntPtr query);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_query_destroy(IntPtr query);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_query_use(Query query, Method method);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_query_advance(Query query, ulong workBudget);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_query_get_report(Query query, out QueryReport report);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_targets_destroy(IntPtr targets);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_path(
            Query query, Cell start, Cell goal, PathFlags flags, ref Cell points, IntPtr capacity,
            out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_distance(Query query, Cell start, Cell goal, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_paths(
            Query query, ref Cell starts, ref Cell goals, IntPtr count, PathFlags flags, ref Cell points,
            IntPtr capacity, ref BatchPath paths);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_distances(
            Query query, ref Cell starts, ref Cell goals, IntPtr count, ref double costs, ref Status statuses);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_reachable(Query query, Cell start, Cell goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_next(
            Query query, Cell start, Cell goal, PathFlags flags, out Cell next);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_begin(Query query, Cell start, Cell goal, PathFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_finish(
            Query query, ref Cell points, IntPtr capacity, out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_targets(
            Query query, Cell[] points, IntPtr count, out IntPtr targets);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_nearest(
            Query query, Cell start, Targets targets, out IntPtr index, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_matrix(
            Query query, ref Cell starts, IntPtr count, Targets targets, ref double costs);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_sight(Query query, Cell from, Cell to);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_walkable(Query query, ref Cell points, IntPtr count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_path(
            Query query, uint start, uint goal, PathFlags flags, ref uint points, IntPtr capacity,
            out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_distance(Query query, uint start, uint goal, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_paths(
            Query query, ref uint starts, ref uint goals, IntPtr count, PathFlags flags, ref uint points,
            IntPtr capacity, ref BatchPath paths);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_distances(
            Query query, ref uint starts, ref uint goals, IntPtr count, ref double costs, ref Status statuses);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_reachable(Query query, uint start, uint goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_next(
            Query query, uint start, uint goal, PathFlags flags, out uint next);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_begin(Query query, uint start, uint goal, PathFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_finish(
            Query query, ref uint points, IntPtr capacity, out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_targets(
            Query query, uint[] points, IntPtr count, out IntPtr targets);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_nearest(
            Query query, uint start, Targets targets, out IntPtr index, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_graph_matrix(
            Query query, ref uint starts, IntPtr count, Targets targets, ref double costs);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_path(
            Query query, Position start, Position goal, PathFlags flags, ref Position points, IntPtr capacity,
            out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_distance(
            Query query, Position start, Position goal, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_paths(
            Query query, ref Position starts, ref Position goals, IntPtr count, PathFlags flags, ref Position points,
            IntPtr capacity, ref BatchPath paths);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_distances(
            Query query, ref Position starts, ref Position goals, IntPtr count, ref double costs, ref Status statuses);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_reachable(Query query, Position start, Position goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_next(
            Query query, Position start, Position goal, PathFlags flags, out Position next);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_begin(
            Query query, Position start, Position goal, PathFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_finish(
            Query query, ref Position points, IntPtr capacity, out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_targets(
            Query query, Position[] points, IntPtr count, out IntPtr targets);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_nearest(
            Query query, Position start, Targets targets, out IntPtr index, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_matrix(
            Query query, ref Position starts, IntPtr count, Targets targets, ref double costs);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_sight(Query query, Position from, Position to);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_walkable(Query query, ref Position points, IntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_locate(
            Query query, Position point, double distance, out Position nearest, out uint face);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern uint pf_map_area_count(Map map, uint agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_map_get_area(Map map, uint agent, uint index, out Area area);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_query_set_area_cost(Query query, byte[] selector, double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_query_set_area_costs(Query query, ref double costs, IntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_crossings(
            Query query, ref Position points, IntPtr pointCount, ref AreaCrossing crossings, IntPtr capacity,
            out IntPtr count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_place(Query query, Position position, double distance, out MeshPoint point);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_height(Query query, Position position, out double height);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_move(Query query, ref MeshPoint point, Position target);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_raycast(Query query, ref MeshPoint from, Position target, out MeshHit hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_nearest_wall(Query query, ref MeshPoint from, double radius, out MeshHit hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_random_point(
            Query query, ref MeshPoint from, double radius, ulong seed, out MeshPoint point);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_set_ground_tolerance(Query query, double height);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_finish_y_up(
            Query query, ref FloatVector points, IntPtr capacity, out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_triangles(
            Query query, ref MeshTriangle triangles, IntPtr capacity, out IntPtr count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_target_set_create(Map map, ref NativeAllocator allocator, out IntPtr set);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_target_set_destroy(IntPtr set);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_target_set_add(TargetSet set, Cell cell);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_target_set_remove(TargetSet set, Cell cell);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr pf_target_set_size(TargetSet set);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_path_to(Query query, Cell start, ref GridGoal goal, PathFlags flags,
            ref Cell points, IntPtr capacity, out PathInfo path, out Cell target);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_begin_to(Query query, Cell start, ref GridGoal goal, PathFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_grid_reached_target(Query query, out Cell target);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_path_to(Query query, Position start, ref MeshGoal goal, PathFlags flags,
            ref Position points, IntPtr capacity, out PathInfo path);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_mesh_begin_to(Query query, Position start, ref MeshGoal goal, PathFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_query_set_layer(Query query, ref CostLayer layer);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_create(Map map, ref FlowOptions options, out IntPtr flow);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void pf_flow_destroy(IntPtr flow);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_compute(
            FlowField flow, ref Cell goals, IntPtr count, double limit, FlowFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_begin(
            FlowField flow, ref Cell goals, IntPtr count, double limit, FlowFlags flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_advance(FlowField flow, ulong workBudget);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_set_layer(FlowField flow, ref CostLayer layer);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_touch(FlowField flow, CellRectangle cells);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_at(FlowField flow, Cell cell, out FlowStep step);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status pf_flow_write(
            FlowField flow, ref double costs, ref Direction directions);
    }
}
