using System;
using System.Runtime.InteropServices;
using static Pf.Native;

namespace Pf
{
    /// <summary>Keeps one array in place, or one object alive, while the library points to it.</summary>
    sealed class Loan
    {
        GCHandle pinned;
        Handle kept;

        internal IntPtr Lend(Array items)
        {
            End();
            pinned = GCHandle.Alloc(items, GCHandleType.Pinned);
            return pinned.AddrOfPinnedObject();
        }

        internal IntPtr Lend(Handle owner)
        {
            End();
            kept = Handle.Retain(owner);
            return Handle.AddressOf(owner);
        }

        internal CostLayer Lend(ushort[] extra, CellRectangle cells, Map map)
        {
            if (cells.Width == 0 && cells.Height == 0)
                cells = new CellRectangle(map.Info.Origin.X, map.Info.Origin.Y, map.Info.Width, map.Info.Height);
            RequireLength(extra.Length, (long)cells.Width * cells.Height, nameof(extra));
            return new CostLayer { Extra = Lend(extra), Cells = cells, RowLength = IntPtr.Zero };
        }

        internal void End()
        {
            if (pinned.IsAllocated) pinned.Free();
            kept?.DangerousRelease();
            kept = null;
        }
    }
}
