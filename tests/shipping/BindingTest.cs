// Usage: binding_test MAPS_FOLDER TRIPS.scen. Makes every call of the C# binding, checks that
// queries make no garbage, and times trips that it also saves for pfc bench.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Pf;

static class BindingTest
{
    static int passed, failed;
    static string maps;

    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (holds) ++passed;
        else Console.WriteLine($"BindingTest.cs:{line}: failure {++failed}");
    }

    static void Ok(Status status, [CallerLineNumber] int line = 0) => Check(status == Status.Ok, line);

    static bool Near(double a, double b) => Math.Abs(a - b) < 1e-5 * b;

    static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T error) { return error; }
        return null;
    }

    static Map Open(string name) => Map.Open(Path.Combine(maps, name + ".pfa"));

    // Runs twice, since the first call of a method compiles it.
    static void WithoutGarbage(Action queries, [CallerLineNumber] int line = 0)
    {
        queries();
        long before = GC.GetAllocatedBytesForCurrentThread();
        queries();
        Check(GC.GetAllocatedBytesForCurrentThread() == before, line);
    }

    static void TheGarbageMeterWorks()
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new Cell[1]);
        Check(GC.GetAllocatedBytesForCurrentThread() > before);
    }

    static void EnumsMatchTheHeader()
    {
        Func<Enum, string, bool> same = (value, name) =>
            value.ToString().ToLowerInvariant() == name.Replace("_", "").Replace("-", "");
        foreach (Status status in Enum.GetValues(typeof(Status))) Check(same(status, status.Name()));
        foreach (Method method in Enum.GetValues(typeof(Method))) Check(same(method, method.Name()));
    }

    // A ring of cells round a wall, whose bottom middle cell costs 3.
    static Map Ring()
    {
        var terrain = new ushort[256];
        terrain[1] = TerrainCost.Plain;
        terrain[2] = 300;
        byte[] tiles = { 1, 1, 1, 9, 1, 0, 1, 9, 1, 2, 1 };
        return Map.CreateGrid(tiles, 3, 3, Moves.Four, terrain, rowBytes: 4);
    }

    static void Grids()
    {
        Cell west = new Cell(0, 1), east = new Cell(2, 1);
        Cell[] points = new Cell[8], starts = { west, east };
        var costs = new double[4];
        using (Map map = Ring())
        using (var query = new Query(map, Method.Astar, otherMethods: new[] { Method.Dijkstra }))
        using (var targets = new Targets(query, new[] { new Cell(2, 2), new Cell(0, 0) }))
        {
            Check(map.Info.Width == 3 && map.Info.Moves == Moves.Four && !map.Supports(Method.Labels));
            Cell[] westEast = { west, east }, eastWest = { east, west }, pair = new Cell[10];
            var batch = new BatchPath[2];
            Check(Thrown<ArgumentException>(() => query.Distances(westEast, pair, costs)) != null);
            Check(Thrown<ArgumentException>(() => query.Distances(westEast, eastWest, costs, new Status[1])) != null);
            Check(Thrown<ArgumentException>(() => query.Matrix(starts, targets, new double[3])) != null);
            WithoutGarbage(() =>
            {
                Ok(query.Use(Method.Dijkstra));
                Ok(query.FindPath(west, east, points, out PathInfo path, PathFlags.Steps));
                Check(path.Cost == 4 && path.Count == 5 && points[2] == new Cell(1, 0));
                Check(query.Report.Expanded > 0 && query.Report.LinkCount == 0);
                Ok(query.Walkable(new ReadOnlySpan<Cell>(points, 0, path.Count)));
                Check(query.FindPath(west, east, Span<Cell>.Empty, out path) == Status.ShortBuffer);
                Check(query.Distance(west, east, out double cost) == Status.Ok && cost == 4);
                Check(query.Reachable(west, new Cell(1, 1)) == Status.GoalBlocked);
                Check(query.Next(west, east, out Cell next) == Status.Ok && next == new Cell(0, 0));
                Check(query.Sight(west, east) == Status.NoPath);
                for (var status = query.Begin(west, east); status == Status.InProgress;) status = query.Advance(1);
                Check(query.Finish(points, out path) == Status.Ok && path.Count == 4);
                Status last = query.Begin(west, new Cell(5, 1), PathFlags.Closest);
                while (last == Status.InProgress) last = query.Advance(1);
                Check(last == Status.Partial && query.Finish(points, out path) == Status.Partial);
                Check(path.Cost == 4 && points[path.Count - 1] == east);
                Check(query.Nearest(west, targets, out int index, out cost) == Status.Ok && index == 1);
                Check(query.Matrix(starts, targets, costs) == Status.Ok && costs[0] == 5 && costs[3] == 3);
                Ok(query.FindPaths(westEast, eastWest, pair, batch, PathFlags.Steps));
                Check(batch[1].Status == Status.Ok && batch[1].First == 5 && pair[5] == east && batch[1].Cost == 4);
                Check(query.Distances(westEast, eastWest, costs) == Status.Ok && costs[1] == 4);
            });
        }
    }

    static void GoalsAndLayers()
    {
        Cell west = new Cell(0, 1), east = new Cell(2, 1);
        Cell[] goals = { east };
        var extra = new ushort[9];
        var points = new Cell[9];
        using (Map map = Ring())
        using (var query = new Query(map, Method.BlockAstar))
        using (var set = new TargetSet(map))
        using (var flow = new FlowField(map))
        {
            Func<GridGoal, double> costTo = goal =>
                query.FindPathTo(west, goal, points, out PathInfo path, out Cell target) == Status.Ok && target == east
                    ? path.Cost : -1;
            WithoutGarbage(() =>
            {
                Check(set.Add(east) == Status.Ok && set.Count == 1 && costTo(query.AnyOf(set)) == 4);
                Check(set.Remove(east) == Status.Ok && costTo(query.AnyOf(set)) == -1);
                Check(costTo(GridGoal.Beside(new CellRectangle(2, 1, 1, 1))) == 3);
                Check(query.BeginTo(west, GridGoal.Within(1, east)) == Status.InProgress);
                Check(query.Advance(100) == Status.Ok && query.ReachedTarget(out Cell reached) == Status.Ok && reached == east);
                extra[1] = TerrainCost.Closed;
                Check(query.SetLayer(extra) == Status.Ok && costTo(query.AnyOf(goals, 1)) == 6);
                Check(query.SetLayer(null) == Status.Ok && costTo(query.AnyOf(goals, 1)) == 4);

                Check(flow.SetLayer(extra) == Status.Ok && flow.Begin(goals) == Status.InProgress);
                Check(flow.Advance() == Status.Ok && flow.At(west, out FlowStep step) == Status.Ok && step.Cost == 6);
                extra[1] = 0;
                Ok(flow.Touch(new CellRectangle(1, 0, 1, 1)));
                Check(flow.Advance() == Status.Ok && flow.At(west, out step) == Status.Ok && step.Cost == 4);
            });
        }
    }

    static void LinksAndSnapshots()
    {
        Cell west = new Cell(0, 0), east = new Cell(3, 0);
        byte[] tiles = { 1, 1, 0, 1, 1, 1, 1, 0, 1, 1 };
        GridAgent[] agents = { new GridAgent(), new GridAgent { Name = "cart", Size = 2 } };
        var changes = new CellRectangle[4];
        using (Map map = Map.CreateGrid(tiles, 5, 2, agents: agents, links: new[] { new GridLink(west, east, 9) }))
        using (var world = new World(map, 1))
        using (World snapshot = world.CreateSnapshot())
        using (var query = new Query(map, agent: 1, world: snapshot))
        {
            Check(map.AgentName(1) == "cart");
            Check(world.AddGridLink(new GridLink(west, east, 4, true), out uint id) == Status.Ok && id == 1);
            Check(world.AddGridLink(new GridLink(west, east, 4), out uint _) == Status.TooManyLinks);
            Ok(world.SetCells(new CellRectangle(4, 1, 1, 1), 300));
            Ok(world.RestoreCells(new CellRectangle(4, 1, 1, 1), 1));
            Check(world.Commit() == Status.Ok && world.CommitCount == 1);
            Check(world.GetCell(new Cell(4, 1), out ushort terrain) == Status.Ok && terrain == 300);
            var pair = new ushort[2];
            Check(world.GetCells(new CellRectangle(3, 1, 2, 1), pair) == Status.Ok && pair[1] == 300);
            Check(world.ListChanges(0, changes, out int count, 1) == Status.Ok && count == 2);
            Check(world.GetGridLink(id, out GridLink link) == Status.Ok && link.OneWay && link.To == east);
            Check(query.Distance(west, east, out double cost) == Status.Ok && cost == 9);
            Ok(snapshot.UpdateSnapshot());
            Check(query.Distance(west, east, out cost) == Status.Ok && cost == 4);
            Ok(world.RemoveGridLink(id));
        }
    }

    static void WorldsAndFlowFields()
    {
        Cell west = new Cell(0, 1), east = new Cell(2, 1);
        var door = new CellRectangle(1, 0, 1, 1);
        Cell[] goals = { east };
        ushort[] mud = { 200 };
        var edits = new Edit[4];
        var saved = new byte[256];
        var costs = new double[9];
        var directions = new Direction[9];
        using (Map map = Ring())
        using (var world = new World(map))
        using (var query = new Query(map, world: world))
        using (var flow = new FlowField(map, world))
        {
            Func<double> committedCost = () =>
                world.Commit() == Status.Ok && query.Distance(west, east, out double cost) == Status.Ok ? cost : -1;
            WithoutGarbage(() =>
            {
                Check(world.SetCells(door, TerrainCost.Blocked) == Status.Ok && committedCost() == 6);
                Check(world.ListEdits(edits, out int count) == Status.Ok && count == 1);
                Check(edits[0].Cells.Corner == door.Corner && edits[0].Cells.Height == 1);
                Ok(world.Save(saved, out int size));
                Check(world.StampCells(door, mud) == Status.Ok && committedCost() == 5);
                Check(world.RestoreCells(door) == Status.Ok && committedCost() == 4);
                Check(world.SetEdge(door.Corner, door.Corner, Edge.Wall) == Status.BadArgument);
                Check(world.Load(new ReadOnlySpan<byte>(saved, 0, size)) == Status.Ok && committedCost() == 6);

                Ok(flow.Compute(goals));
                Ok(flow.At(west, out FlowStep step));
                Check(step.Cost == 6 && step.Next == new Cell(0, 2) && step.Link == FlowStep.NoLink);
                Check(flow.Write(costs, Span<Direction>.Empty) == Status.Ok && costs[3] == 6);
                Check(flow.Write(Span<double>.Empty, directions) == Status.Ok && directions[3] == Direction.South);
            });
        }
    }

    static void Links()
    {
        Cell cellar = new Cell(5, 5), yard = new Cell(50, 35);
        using (Map map = Open("linked"))
        using (var world = new World(map))
        using (var query = new Query(map, world: world))
        {
            Ok(query.FindPath(cellar, yard, new Cell[8], out PathInfo path));
            Check(query.Report.LinkCount == 1 && query.Report.GetLink(0).Point == 1);
            Ok(world.SetLink(query.Report.GetLink(0).Link, false));
            Ok(world.Commit());
            Check(query.Reachable(cellar, yard) == Status.NoPath);
        }
    }

    static void Graphs()
    {
        uint[] points = new uint[81], starts = { 1 };
        var costs = new double[2];
        using (Map map = Open("streets"))
        using (var query = new Query(map))
        using (var targets = new Targets(query, new uint[] { 81, 1 }))
        {
            Check(map.Info.Kind == MapKind.Graph && map.Info.FirstNode == 1 && map.Info.NodeCount == 81);
            WithoutGarbage(() =>
            {
                Check(query.FindPath(1, 81, points, out PathInfo path) == Status.Ok && points[path.Count - 1] == 81);
                Check(query.Distance(1, 81, out double cost) == Status.Ok && cost == path.Cost);
                Check(query.Reachable(1, 82) == Status.OutOfBounds);
                Check(query.Next(1, 81, out uint next) == Status.Ok && next == points[1]);
                for (var status = query.Begin(1, 81); status == Status.InProgress;) status = query.Advance(9);
                Check(query.Finish(points, out path) == Status.Ok && path.Cost == cost);
                Check(query.Matrix(starts, targets, costs) == Status.Ok && costs[0] == cost);
                Check(query.Nearest(1, targets, out int index, out cost) == Status.Ok && index == 1);
            });
        }
    }

    static void Meshes()
    {
        Position start = new Position(1, 2), north = new Position(1, 60), goal = new Position(94, 61);
        Position[] points = new Position[64], starts = { start };
        var costs = new double[2];
        using (Map map = Open("quarry"))
        using (var world = new World(map))
        using (var query = new Query(map, world: world))
        using (var targets = new Targets(query, new[] { goal, north }))
        {
            WithoutGarbage(() =>
            {
                Ok(query.FindPath(start, goal, points, out PathInfo path));
                Check(path.Count > 2 && Near(points[path.Count - 1].Y, goal.Y));
                Ok(query.Walkable(new ReadOnlySpan<Position>(points, 0, path.Count)));
                Check(query.Distance(start, north, out double cost) == Status.Ok && Near(cost, 58));
                Check(query.Next(start, goal, out Position next) == Status.Ok && next.X == points[1].X);
                Check(query.Sight(start, north) == Status.Ok && query.Sight(start, goal) == Status.NoPath);
                for (var status = query.Begin(start, north); status == Status.InProgress;) status = query.Advance(9);
                Check(query.Finish(points, out path) == Status.Ok && path.Count == 2);
                Ok(query.FindPathTo(start, MeshGoal.Within(8, north, GoalFlags.InSight), points, out path));
                Check(Near(path.Cost, 50) && query.BeginTo(start, MeshGoal.Within(8, north)) == Status.InProgress);
                Check(query.Nearest(start, targets, out int index, out cost) == Status.Ok && index == 1);
                Check(query.Matrix(starts, targets, costs) == Status.Ok && Near(costs[1], 58));
            });
            Walking(query);
            Check(query.Locate(start, 1, out Position nearest, out uint face) == Status.Ok && Near(nearest.Y, 2));
            Check(world.SetFace(face, false) == Status.Ok && world.Commit() == Status.Ok);
            Check(query.Reachable(start, goal) == Status.StartBlocked);
        }
    }

    struct Vector3
    {
        public float X, Y, Z;
    }

    static void Walking(Query query)
    {
        var nav = new YUp<Vector3>(query);
        Vector3 start = new Vector3 { X = 1, Y = 0, Z = 2 }, north = new Vector3 { X = 1, Z = 60 };
        Vector3 outside = new Vector3 { X = -50, Z = 2 };
        var points = new Vector3[8];
        Check(query.Triangles(null, out int count) == Status.ShortBuffer);
        var triangles = new MeshTriangle[count];
        Check(query.Triangles(triangles, out count) == Status.Ok && triangles.Any(one => one.Walls != 0));
        Check(Thrown<ArgumentException>(() => new YUp<Position>(query)) != null);
        WithoutGarbage(() =>
        {
            Ok(query.SetGroundTolerance(0.1));
            Ok(nav.FindPath(start, north, points, out PathInfo path, PathFlags.FollowGround));
            Check(path.Count == 2 && points[1].X == 1 && points[1].Y == 0 && points[1].Z == 60);
            Check(nav.Next(start, north, out Vector3 next) == Status.Ok && next.Z == 60);
            Check(nav.Distance(start, north, out double cost) == Status.Ok && Near(cost, 58));
            Check(nav.Sight(start, north) == Status.Ok && nav.Reachable(start, north) == Status.Ok);
            Check(nav.Height(start, out double height) == Status.Ok && height == 0);
            Ok(nav.Place(start, 0, out MeshPoint feet));
            Check(nav.Raycast(feet, outside, out MeshHit hit) == Status.Partial && YUp<Vector3>.Normal(hit).X > 0.9);
            Check(query.NearestWall(feet, 9, out MeshHit wall) == Status.Ok && wall.Distance <= hit.Distance);
            Check(query.RandomPoint(feet, 3, 7, out MeshPoint near) == Status.Ok && near.Position.Y <= 5);
            Check(nav.Move(ref feet, north) == Status.Ok && YUp<Vector3>.ToVector(feet).Z == 60);
        });
    }

    static void Obstacles()
    {
        Position start = new Position(1, 2), north = new Position(1, 60);
        using (Map map = Open("quarry"))
        using (var world = new World(map))
        using (var query = new Query(map, world: world))
        {
            Offset[] corners = { new Offset(-2, 0), new Offset(2, 0), new Offset(0, 3) };
            Ok(world.AddObstacle(new Obstacle { Shape = Shape.Outline, Base = new Position(1, 30) }, out uint id, corners));
            Ok(world.Commit());
            Check(query.Sight(start, north) == Status.NoPath);
            Check(world.GetObstacle(id, out Obstacle kept) == Status.Ok && kept.GetCorner(2).Y == 3);
            Ok(world.MoveObstacle(id, new Position(50, 30), new Offset(0, 1)));
            Ok(world.AddMeshLink(new MeshLink { From = start, To = north, Cost = 7, OneWay = true }, out uint link));
            Ok(world.Commit());
            Check(query.Distance(start, north, out double cost) == Status.Ok && Near(cost, 7));
            Check(query.Distance(north, start, out cost) == Status.Ok && Near(cost, 58));
            Check(world.GetMeshLink(link, out MeshLink jump) == Status.Ok && jump.OneWay);
            Check(map.AreaCount() == 0 && map.GetArea(0, out Area area) == Status.BadArgument);
            Check(query.SetAreaCost("material:Mud", 2) == Status.BadArgument && query.SetAreaCosts(null) == Status.Ok);
            Check(query.Crossings(new[] { start, north }, null, out int crossings) == Status.Ok && crossings == 0);
            Check(world.RemoveMeshLink(link) == Status.Ok && world.RemoveObstacle(id) == Status.Ok);
        }
    }

    static void OpeningAndLifetimes()
    {
        Check(Thrown<PfException>(() => Open("missing"))?.Status == Status.CannotRead);
        Check(Thrown<PfException>(() => Map.Open(new byte[64]))?.Status == Status.NotAnArtifact);
        Open("vier-wege-村").Dispose();

        byte[] stored;
        using (Map packed = Open("village"))
        {
            Check(packed.AgentName(1) == "cart" && packed.AgentName(2) == null);
            Check(packed.WriteStored(Span<byte>.Empty, out long size) == Status.ShortBuffer);
            Ok(packed.WriteStored(stored = new byte[size], out size));
            Check(Thrown<PfException>(() => new Query(packed, Method.Polyanya))?.Status == Status.UnsupportedMethod);
        }

        Map map = Map.Open(stored);
        Array.Clear(stored, 0, stored.Length);
        var query = new Query(map);
        map.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Ok(query.Distance(new Cell(12, 2), new Cell(95, 63), out double cost));
        query.Dispose();
        Check(Thrown<ObjectDisposedException>(() => query.Reachable(new Cell(), new Cell())) != null);
    }

    static void TimeTrips(string scenario)
    {
        using (Map map = Open("village"))
        using (var query = new Query(map, Method.Labels))
        {
            var random = new Random(1);
            Cell[] ends = Enumerable.Range(0, 4000).Select(_ => new Cell(random.Next(96), random.Next(64)))
                .Where(cell => query.Reachable(cell, new Cell(95, 63)) == Status.Ok).ToArray();
            File.WriteAllLines(scenario, ends.Zip(ends.Skip(1),
                (a, b) => $"0 village.map 96 64 {a.X} {a.Y} {b.X} {b.Y} 0").Prepend("version 1"));

            var points = new Cell[1024];
            Time("distance", ends, (a, b) => query.Distance(a, b, out double cost));
            Time("waypoints", ends, (a, b) => query.FindPath(a, b, points, out PathInfo path));
            Time("every cell", ends, (a, b) => query.FindPath(a, b, points, out PathInfo path, PathFlags.Steps));
        }
    }

    static void Time(string name, Cell[] ends, Func<Cell, Cell, Status> trip)
    {
        double[] passes = Enumerable.Range(0, 101).Select(_ =>
        {
            var clock = Stopwatch.StartNew();
            for (int i = 1; i < ends.Length; ++i) trip(ends[i - 1], ends[i]);
            return clock.Elapsed.TotalMilliseconds * 1000 / (ends.Length - 1);
        }).OrderBy(time => time).ToArray();
        Console.WriteLine($"labels from C#, {name}: {passes[passes.Length / 2]:F3} us");
    }

    static int Main(string[] arguments)
    {
        maps = arguments[0];
        TheGarbageMeterWorks();
        EnumsMatchTheHeader();
        Grids();
        GoalsAndLayers();
        WorldsAndFlowFields();
        LinksAndSnapshots();
        Links();
        Graphs();
        Meshes();
        Obstacles();
        OpeningAndLifetimes();
        TimeTrips(arguments[1]);
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 ? 0 : 1;
    }
}
