using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Pf.Native;

namespace Pf
{
    /// <summary>The cost and the next step from every cell of a grid to the nearest of some goals.</summary>
    public sealed class FlowField : Handle
    {
        readonly long cellCount;

        public FlowField(Map map, World world = null, uint agent = 0, NativeAllocator allocator = default)
        {
            cellCount = (long)map.Info.Width * map.Info.Height;
            var options = new FlowOptions { Allocator = allocator, World = AddressOf(world), Agent = agent };
            Acquire("create a flow field", (out IntPtr flow) => pf_flow_create(map, ref options, out flow), map, world);
        }

        internal override void Destroy() => pf_flow_destroy(handle);

        public Status Compute(ReadOnlySpan<Cell> goals, double limit = double.PositiveInfinity, FlowFlags flags = 0) =>
            pf_flow_compute(this, ref GetReference(goals), (IntPtr)goals.Length, limit, flags);

        public Status At(Cell cell, out FlowStep step) => pf_flow_at(this, cell, out step);

        /// <summary>Writes every cell, row by row. Either span may be empty.</summary>
        public Status Write(Span<double> costs, Span<Direction> directions) =>
            pf_flow_write(this, ref GetReference(WholeOrNull(costs, nameof(costs))),
                ref GetReference(WholeOrNull(directions, nameof(directions))));

        Span<T> WholeOrNull<T>(Span<T> cells, string name)
        {
            if (cells.IsEmpty) return default(Span<T>);
            RequireLength(cells.Length, cellCount, name);
            return cells;
        }
    }
}
