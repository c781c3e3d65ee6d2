using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Gridsight
{
    /// <summary>Statuses, lengths and text, in the forms that the native library uses.</summary>
    internal static class Marshalling
    {
        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            var text = Native.gs_last_error();
            var bytes = new List<byte>();
            for (byte next; (next = Marshal.ReadByte(text, bytes.Count)) != 0;) bytes.Add(next);
            throw new GridsightException(status, Encoding.UTF8.GetString(bytes.ToArray()));
        }

        /// <summary>Pins a buffer on every runtime. Mono walks the whole of an [Out] array after each call.</summary>
        public static ref T First<T>(T[] buffer) => ref (buffer?.Length > 0 ? buffer : Spare<T>.One)[0];

        public static UIntPtr Capacity(Array buffer) => (UIntPtr)(buffer?.Length ?? 0);

        /// <summary>The length of the first <paramref name="count"/> items, which must be there.</summary>
        public static UIntPtr Prefix(Array items, int count)
        {
            if (count < 0 || count > (items?.Length ?? 0)) throw new ArgumentOutOfRangeException(nameof(count));
            return (UIntPtr)count;
        }

        /// <summary>Whether a list did not fit, in which case the buffer is now large enough to try again.</summary>
        public static bool Grew<T>(Status status, ref T[] buffer, UIntPtr count)
        {
            if (status != Status.BufferTooSmall) Check(status);
            var needed = checked((int)count);
            if (buffer != null && needed <= buffer.Length) return false;
            // Doubling ends the garbage after a few frames.
            buffer = new T[Math.Max(needed, 2 * (buffer?.Length ?? 0))];
            return true;
        }

        public static byte[] Utf8(string path)
        {
            if (path == null) throw new ArgumentNullException(nameof(path));
            if (path.IndexOf('\0') >= 0) throw new ArgumentException("A path cannot hold a zero.", nameof(path));
            return Encoding.UTF8.GetBytes(path + "\0");
        }

        /// <summary>Stands in for a buffer with no room, so nothing is ever written to it.</summary>
        static class Spare<T> { public static readonly T[] One = new T[1]; }
    }
}
