using System;
using System.Runtime.InteropServices;

namespace Pf
{
    /// <summary>
    /// Owns a native object, and keeps alive those that it was made from. So objects may be
    /// disposed, or collected, in any order.
    /// </summary>
    public abstract class Handle : SafeHandle
    {
        Handle map, world;

        internal delegate Status Create(out IntPtr made);

        internal Handle() : base(IntPtr.Zero, true) {}

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal abstract void Destroy();

        internal static IntPtr AddressOf(Handle owner) => owner?.handle ?? IntPtr.Zero;

        internal void Acquire(string action, Create create, Handle fromMap = null, Handle inWorld = null)
        {
            try
            {
                map = Retain(fromMap);
                world = Retain(inWorld);
                Status status = create(out handle);
                if (status != Status.Ok) throw new PfException(status, action);
            }
            catch
            {
                SetHandleAsInvalid();
                ReleaseParents();
                throw;
            }
        }

        protected sealed override bool ReleaseHandle()
        {
            if (!IsInvalid) Destroy();
            ReleaseParents();
            return true;
        }

        internal static Handle Retain(Handle parent)
        {
            bool added = false;
            parent?.DangerousAddRef(ref added);
            return parent;
        }

        void ReleaseParents()
        {
            world?.DangerousRelease();
            map?.DangerousRelease();
            world = map = null;
        }
    }
}
