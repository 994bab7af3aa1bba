using System;
using Pf;

static class Game
{
    static int Main()
    {
        using (var map = Map.Open("yard.pfa"))
        using (var query = new Query(map))
        {
            var points = new Cell[64];
            Status status = query.FindPath(new Cell(1, 1), new Cell(10, 1), points, out PathInfo path);
            if (status != Status.Ok) return 1;

            Console.Write(FormattableString.Invariant($"cost {path.Cost:F2}:"));
            for (int i = 0; i < path.Count; ++i) Console.Write($" {points[i]}");
            Console.WriteLine();
            return 0;
        }
    }
}
