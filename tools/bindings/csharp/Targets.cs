using System;
using static Pf.Native;

namespace Pf
{
    /// <summary>Points prepared once, for Query.Nearest and Query.Matrix. Threads may share them.</summary>
    public sealed class Targets : Handle
    {
        public Targets(Query query, Cell[] points) : this(query, points.Length,
            (out IntPtr made) => pf_grid_targets(query, points, (IntPtr)points.Length, out made)) {}

        public Targets(Query query, uint[] points) : this(query, points.Length,
            (out IntPtr made) => pf_graph_targets(query, points, (IntPtr)points.Length, out made)) {}

        public Targets(Query query, Position[] points) : this(query, points.Length,
            (out IntPtr made) => pf_mesh_targets(query, points, (IntPtr)points.Length, out made)) {}

        Targets(Query query, int count, Create create)
        {
            Count = count;
            Acquire("prepare targets", create, query.Map);
        }

        internal override void Destroy() => pf_targets_destroy(handle);

        public int Count { get; }
    }
}
