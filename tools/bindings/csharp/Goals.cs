using System;
using static Pf.Native;

namespace Pf
{
    public enum GoalKind { Beside, Within, AnyOf, Set }

    [Flags]
    public enum GoalFlags : uint { None = 0, InSight = 1, SidesOnly = 2 }

    /// <summary>A goal that many cells meet. Query.AnyOf makes one from a list or a set.</summary>
    public struct GridGoal
    {
        public GoalKind Kind;
        public GoalFlags Flags;
        public CellRectangle Cells;
        public double Range;
        internal IntPtr Points;
        internal IntPtr Count;
        internal IntPtr Set;

        public static GridGoal Beside(CellRectangle cells, GoalFlags flags = 0) =>
            new GridGoal { Kind = GoalKind.Beside, Flags = flags, Cells = cells };

        public static GridGoal Within(double range, Cell cell, GoalFlags flags = 0) =>
            new GridGoal { Kind = GoalKind.Within, Flags = flags, Cells = new CellRectangle(cell.X, cell.Y, 1, 1), Range = range };
    }

    /// <summary>The ground within range of a target. A Rise of zero allows as much height as range.</summary>
    public struct MeshGoal
    {
        public Position Target;
        public double Range;
        public double Rise;
        public GoalFlags Flags;

        public static MeshGoal Within(double range, Position target, GoalFlags flags = 0, double rise = 0) =>
            new MeshGoal { Target = target, Range = range, Rise = rise, Flags = flags };
    }

    /// <summary>Cells that a game adds and removes as it plays, such as its trees.</summary>
    public sealed class TargetSet : Handle
    {
        public TargetSet(Map map, NativeAllocator allocator = default) =>
            Acquire("create a target set", (out IntPtr set) => pf_target_set_create(map, ref allocator, out set), map);

        internal override void Destroy() => pf_target_set_destroy(handle);

        public int Count => (int)pf_target_set_size(this);
        public Status Add(Cell cell) => pf_target_set_add(this, cell);
        public Status Remove(Cell cell) => pf_target_set_remove(this, cell);
    }
}
