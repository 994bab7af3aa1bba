using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Pf.Native;

namespace Pf
{
    /// <summary>
    /// One thread's searches on a map. No call makes garbage. Points are cells on a grid, unsigned
    /// node numbers on a graph, and positions on a mesh.
    /// </summary>
    public sealed class Query : Handle
    {
        readonly Loan goal = new Loan(), layer = new Loan();

        public Query(Map map, Method method = Method.Auto, World world = null, uint agent = 0,
            Method[] otherMethods = null, uint nodeCapacity = 0, uint jumpLimit = 0, double weight = 0,
            NativeAllocator allocator = default)
        {
            var options = new QueryOptions
            {
                Allocator = allocator, World = AddressOf(world), Agent = agent, Method = method,
                NodeCapacity = nodeCapacity, JumpLimit = jumpLimit, Weight = weight
            };
            foreach (Method other in otherMethods ?? Array.Empty<Method>()) options.OtherMethods |= 1u << (int)other;
            Map = map;
            Acquire("create a query", (out IntPtr query) => pf_query_create(map, ref options, out query), map, world);
        }

        internal override void Destroy()
        {
            pf_query_destroy(handle);
            goal.End();
            layer.End();
        }

        public Map Map { get; }

        public QueryReport Report
        {
            get
            {
                pf_query_get_report(this, out QueryReport report);
                return report;
            }
        }

        /// <summary>Selects one of the methods that the query was created for.</summary>
        public Status Use(Method method) => pf_query_use(this, method);

        /// <summary>Finds a cheapest path. With ShortBuffer, path.Count is the room needed.</summary>
        public Status FindPath(Cell start, Cell goal, Span<Cell> points, out PathInfo path,
            PathFlags flags = 0) =>
            pf_grid_path(this, start, goal, flags, ref GetReference(points), (IntPtr)points.Length, out path);
        public Status FindPath(uint start, uint goal, Span<uint> points, out PathInfo path,
            PathFlags flags = 0) =>
            pf_graph_path(this, start, goal, flags, ref GetReference(points), (IntPtr)points.Length, out path);
        public Status FindPath(Position start, Position goal, Span<Position> points, out PathInfo path,
            PathFlags flags = 0) =>
            pf_mesh_path(this, start, goal, flags, ref GetReference(points), (IntPtr)points.Length, out path);

        /// <summary>Finds a cheapest path to any cell that meets the goal, and names the target it reached.</summary>
        public Status FindPathTo(Cell start, GridGoal area, Span<Cell> points, out PathInfo path, out Cell target,
            PathFlags flags = 0) =>
            pf_grid_path_to(this, start, ref area, flags, ref GetReference(points), (IntPtr)points.Length, out path,
                out target);
        public Status BeginTo(Cell start, GridGoal area, PathFlags flags = 0) =>
            pf_grid_begin_to(this, start, ref area, flags);
        public Status ReachedTarget(out Cell target) => pf_grid_reached_target(this, out target);

        /// <summary>Finds a cheapest path to any point of a mesh that meets the goal.</summary>
        public Status FindPathTo(Position start, MeshGoal area, Span<Position> points, out PathInfo path,
            PathFlags flags = 0) =>
            pf_mesh_path_to(this, start, ref area, flags, ref GetReference(points), (IntPtr)points.Length, out path);
        public Status BeginTo(Position start, MeshGoal area, PathFlags flags = 0) =>
            pf_mesh_begin_to(this, start, ref area, flags);

        /// <summary>A goal for this query's next search. It ends any search, and any earlier such goal.</summary>
        public GridGoal AnyOf(Cell[] cells, int count, GoalFlags flags = 0)
        {
            RequireLength(cells.Length, (uint)count, nameof(cells));
            Abandon();
            return new GridGoal { Kind = GoalKind.AnyOf, Flags = flags, Points = goal.Lend(cells), Count = (IntPtr)count };
        }
        public GridGoal AnyOf(TargetSet set, GoalFlags flags = 0)
        {
            Abandon();
            return new GridGoal { Kind = GoalKind.Set, Flags = flags, Set = goal.Lend(set) };
        }

        // A goal with no cells is refused, and leaves no search that points to a loan.
        void Abandon() => BeginTo(default(Cell), default);

        /// <summary>
        /// Adds extra[cell] to the terrain of these cells, or of the whole map, or closes those that hold
        /// TerrainCost.Closed. The array is read in place, until another replaces it. Null removes it.
        /// </summary>
        public Status SetLayer(ushort[] extra, CellRectangle cells = default)
        {
            Status status = pf_query_set_layer(this, ref NoLayer);
            layer.End();
            if (extra == null) return status;
            CostLayer lent = layer.Lend(extra, cells, Map);
            return pf_query_set_layer(this, ref lent);
        }

        public Status Distance(Cell start, Cell goal, out double cost) =>
            pf_grid_distance(this, start, goal, out cost);
        public Status Distance(uint start, uint goal, out double cost) =>
            pf_graph_distance(this, start, goal, out cost);
        public Status Distance(Position start, Position goal, out double cost) =>
            pf_mesh_distance(this, start, goal, out cost);

        public Status Reachable(Cell start, Cell goal) => pf_grid_reachable(this, start, goal);
        public Status Reachable(uint start, uint goal) => pf_graph_reachable(this, start, goal);
        public Status Reachable(Position start, Position goal) => pf_mesh_reachable(this, start, goal);

        /// <summary>
        /// Finds a path from each start to the goal of the same index, and packs them in points. Each has
        /// its own status. With ShortBuffer, the sum of their counts is the room needed.
        /// </summary>
        public Status FindPaths(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, Span<Cell> points,
            Span<BatchPath> paths, PathFlags flags = 0) =>
            pf_grid_paths(this, ref GetReference(starts), ref GetReference(goals), PairCount(starts, goals), flags,
                ref GetReference(points), (IntPtr)points.Length, ref Room(paths, starts.Length, nameof(paths)));
        public Status FindPaths(ReadOnlySpan<uint> starts, ReadOnlySpan<uint> goals, Span<uint> points,
            Span<BatchPath> paths, PathFlags flags = 0) =>
            pf_graph_paths(this, ref GetReference(starts), ref GetReference(goals), PairCount(starts, goals), flags,
                ref GetReference(points), (IntPtr)points.Length, ref Room(paths, starts.Length, nameof(paths)));
        public Status FindPaths(ReadOnlySpan<Position> starts, ReadOnlySpan<Position> goals, Span<Position> points,
            Span<BatchPath> paths, PathFlags flags = 0) =>
            pf_mesh_paths(this, ref GetReference(starts), ref GetReference(goals), PairCount(starts, goals), flags,
                ref GetReference(points), (IntPtr)points.Length, ref Room(paths, starts.Length, nameof(paths)));

        /// <summary>The costs that those paths would have. Statuses may be left out.</summary>
        public Status Distances(ReadOnlySpan<Cell> starts, ReadOnlySpan<Cell> goals, Span<double> costs,
            Span<Status> statuses = default) =>
            pf_grid_distances(this, ref GetReference(starts), ref GetReference(goals), PairCount(starts, goals),
                ref Room(costs, starts.Length, nameof(costs)), ref Optional(statuses, starts.Length));
        public Status Distances(ReadOnlySpan<uint> starts, ReadOnlySpan<uint> goals, Span<double> costs,
            Span<Status> statuses = default) =>
            pf_graph_distances(this, ref GetReference(starts), ref GetReference(goals), PairCount(starts, goals),
                ref Room(costs, starts.Length, nameof(costs)), ref Optional(statuses, starts.Length));
        public Status Distances(ReadOnlySpan<Position> starts, ReadOnlySpan<Position> goals, Span<double> costs,
            Span<Status> statuses = default) =>
            pf_mesh_distances(this, ref GetReference(starts), ref GetReference(goals), PairCount(starts, goals),
                ref Room(costs, starts.Length, nameof(costs)), ref Optional(statuses, starts.Length));

        /// <summary>The path's second waypoint.</summary>
        public Status Next(Cell start, Cell goal, out Cell next, PathFlags flags = 0) =>
            pf_grid_next(this, start, goal, flags, out next);
        public Status Next(uint start, uint goal, out uint next, PathFlags flags = 0) =>
            pf_graph_next(this, start, goal, flags, out next);
        public Status Next(Position start, Position goal, out Position next, PathFlags flags = 0) =>
            pf_mesh_next(this, start, goal, flags, out next);

        public Status Sight(Cell from, Cell to) => pf_grid_sight(this, from, to);
        public Status Sight(Position from, Position to) => pf_mesh_sight(this, from, to);

        /// <summary>Ok if a path that the game holds can still be walked.</summary>
        public Status Walkable(ReadOnlySpan<Cell> points) =>
            pf_grid_walkable(this, ref GetReference(points), (IntPtr)points.Length);
        public Status Walkable(ReadOnlySpan<Position> points) =>
            pf_mesh_walkable(this, ref GetReference(points), (IntPtr)points.Length);

        /// <summary>The walkable point of a mesh that is nearest, within a distance.</summary>
        public Status Locate(Position point, double distance, out Position nearest, out uint face) =>
            pf_mesh_locate(this, point, distance, out nearest, out face);

        /// <summary>As Locate, but gives a point to keep, from which calls need no lookup.</summary>
        public Status Place(Position position, double distance, out MeshPoint point) =>
            pf_mesh_place(this, position, distance, out point);
        public Status Height(Position position, out double height) => pf_mesh_height(this, position, out height);
        /// <summary>Moves over the ground and slides along walls. Partial if it stops short.</summary>
        public Status Move(ref MeshPoint point, Position target) => pf_mesh_move(this, ref point, target);
        /// <summary>Partial if a wall is in the way, and Ok if none is.</summary>
        public Status Raycast(MeshPoint from, Position target, out MeshHit hit) =>
            pf_mesh_raycast(this, ref from, target, out hit);
        public Status NearestWall(MeshPoint from, double radius, out MeshHit hit) =>
            pf_mesh_nearest_wall(this, ref from, radius, out hit);
        /// <summary>With an infinite radius, the point is anywhere that a path can reach.</summary>
        public Status RandomPoint(MeshPoint from, double radius, ulong seed, out MeshPoint point) =>
            pf_mesh_random_point(this, ref from, radius, seed, out point);
        /// <summary>How far above or below the ground a path with FollowGround may be.</summary>
        public Status SetGroundTolerance(double height) => pf_mesh_set_ground_tolerance(this, height);

        /// <summary>The selector is "material:NAME" or "object:NAME". An infinite cost keeps out.</summary>
        public Status SetAreaCost(string selector, double cost) => pf_query_set_area_cost(this, ToUtf8(selector), cost);
        /// <summary>One for every area, or none for the map's own.</summary>
        public Status SetAreaCosts(ReadOnlySpan<double> costs) =>
            pf_query_set_area_costs(this, ref GetReference(costs), (IntPtr)costs.Length);

        /// <summary>Where a path starts, and enters each other area. ShortBuffer sets the count too.</summary>
        public Status Crossings(ReadOnlySpan<Position> points, Span<AreaCrossing> crossings, out int count)
        {
            Status status = pf_mesh_crossings(this, ref GetReference(points), (IntPtr)points.Length,
                ref GetReference(crossings), (IntPtr)crossings.Length, out IntPtr needed);
            count = (int)needed;
            return status;
        }

        /// <summary>The ground as it is now, for debug drawing. ShortBuffer sets the count too.</summary>
        public Status Triangles(Span<MeshTriangle> triangles, out int count)
        {
            Status status = pf_mesh_triangles(this, ref GetReference(triangles), (IntPtr)triangles.Length, out IntPtr needed);
            count = (int)needed;
            return status;
        }

        /// <summary>
        /// A search in slices: begin, advance while the status is InProgress, and finish if it is then
        /// Ok or Partial. Both of those have a path.
        /// </summary>
        public Status Begin(Cell start, Cell goal, PathFlags flags = 0) =>
            pf_grid_begin(this, start, goal, flags);
        public Status Begin(uint start, uint goal, PathFlags flags = 0) =>
            pf_graph_begin(this, start, goal, flags);
        public Status Begin(Position start, Position goal, PathFlags flags = 0) =>
            pf_mesh_begin(this, start, goal, flags);

        public Status Advance(ulong workBudget) => pf_query_advance(this, workBudget);

        public Status Finish(Span<Cell> points, out PathInfo path) =>
            pf_grid_finish(this, ref GetReference(points), (IntPtr)points.Length, out path);
        public Status Finish(Span<uint> points, out PathInfo path) =>
            pf_graph_finish(this, ref GetReference(points), (IntPtr)points.Length, out path);
        public Status Finish(Span<Position> points, out PathInfo path) =>
            pf_mesh_finish(this, ref GetReference(points), (IntPtr)points.Length, out path);

        /// <summary>The cheapest target to reach.</summary>
        public Status Nearest(Cell start, Targets targets, out int index, out double cost) =>
            WithIndex(pf_grid_nearest(this, start, targets, out IntPtr found, out cost), found, out index);
        public Status Nearest(uint start, Targets targets, out int index, out double cost) =>
            WithIndex(pf_graph_nearest(this, start, targets, out IntPtr found, out cost), found, out index);
        public Status Nearest(Position start, Targets targets, out int index, out double cost) =>
            WithIndex(pf_mesh_nearest(this, start, targets, out IntPtr found, out cost), found, out index);

        /// <summary>Fills a row of costs for each start, with a column for each target.</summary>
        public Status Matrix(ReadOnlySpan<Cell> starts, Targets targets, Span<double> costs) =>
            pf_grid_matrix(this, ref GetReference(starts), (IntPtr)starts.Length, targets,
                ref Table(costs, starts.Length, targets));
        public Status Matrix(ReadOnlySpan<uint> starts, Targets targets, Span<double> costs) =>
            pf_graph_matrix(this, ref GetReference(starts), (IntPtr)starts.Length, targets,
                ref Table(costs, starts.Length, targets));
        public Status Matrix(ReadOnlySpan<Position> starts, Targets targets, Span<double> costs) =>
            pf_mesh_matrix(this, ref GetReference(starts), (IntPtr)starts.Length, targets,
                ref Table(costs, starts.Length, targets));

        static Status WithIndex(Status status, IntPtr found, out int index)
        {
            index = status == Status.Ok ? (int)found : -1;
            return status;
        }

        static IntPtr PairCount<T>(ReadOnlySpan<T> starts, ReadOnlySpan<T> goals)
        {
            if (starts.Length != goals.Length)
                throw new ArgumentException("there must be one goal for each start", nameof(goals));
            return (IntPtr)starts.Length;
        }

        static ref T Room<T>(Span<T> results, long count, string name)
        {
            RequireLength(results.Length, count, name);
            return ref GetReference(results);
        }

        // A default span's reference is null, where an empty slice's would point into its array.
        static ref Status Optional(Span<Status> statuses, int count) =>
            ref Room(statuses.IsEmpty ? default(Span<Status>) : statuses, statuses.IsEmpty ? 0 : count,
                nameof(statuses));

        static ref double Table(Span<double> costs, long rows, Targets targets) =>
            ref Room(costs, rows * targets.Count, nameof(costs));
    }
}
