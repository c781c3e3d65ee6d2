using System;
using System.Runtime.InteropServices;

namespace Gridsight
{
    /// <summary>A native object. It is freed when disposed or collected, and never during a call.</summary>
    public abstract class Handle : SafeHandle
    {
        internal Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }
}
