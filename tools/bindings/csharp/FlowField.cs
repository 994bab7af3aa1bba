using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Pf.Native;

namespace Pf
{
    /// <summary>The cost and the next step from every cell of a grid to the nearest of some goals.</summary>
    public sealed class FlowField : Handle
    {
        readonly long cellCount;
        readonly Map grid;
        readonly Loan layer = new Loan();

        public FlowField(Map map, World world = null, uint agent = 0, NativeAllocator allocator = default)
        {
            grid = map;
            cellCount = (long)map.Info.Width * map.Info.Height;
            var options = new FlowOptions { Allocator = allocator, World = AddressOf(world), Agent = agent };
            Acquire("create a flow field", (out IntPtr flow) => pf_flow_create(map, ref options, out flow), map, world);
        }

        internal override void Destroy()
        {
            pf_flow_destroy(handle);
            layer.End();
        }

        public Status Compute(ReadOnlySpan<Cell> goals, double limit = double.PositiveInfinity, FlowFlags flags = 0) =>
            pf_flow_compute(this, ref GetReference(goals), (IntPtr)goals.Length, limit, flags);

        public Status Begin(ReadOnlySpan<Cell> goals, double limit = double.PositiveInfinity, FlowFlags flags = 0) =>
            pf_flow_begin(this, ref GetReference(goals), (IntPtr)goals.Length, limit, flags);

        /// <summary>Goes on with the field, and repairs it after commits and touches.</summary>
        public Status Advance(ulong workBudget = ulong.MaxValue) => pf_flow_advance(this, workBudget);

        /// <summary>
        /// Adds extra[cell] to the terrain of these cells, or of the whole map, or closes those that hold
        /// TerrainCost.Closed. The array is read in place, until another replaces it. Null removes it.
        /// </summary>
        public Status SetLayer(ushort[] extra, CellRectangle cells = default)
        {
            Status status = pf_flow_set_layer(this, ref NoLayer);
            layer.End();
            if (extra == null) return status;
            CostLayer lent = layer.Lend(extra, cells, grid);
            return pf_flow_set_layer(this, ref lent);
        }

        /// <summary>Says that the layer has changed in these cells.</summary>
        public Status Touch(CellRectangle cells) => pf_flow_touch(this, cells);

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
