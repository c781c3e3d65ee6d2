using System;

namespace Gridsight
{
    /// <summary>How a native call came out.</summary>
    public enum Status { Ok, InvalidArgument, BufferTooSmall, TooLarge, NotFound, System, BadTable, Internal }

    /// <summary>A call that the native library refused, with its reason.</summary>
    public sealed class GridsightException : Exception
    {
        public Status Status { get; }

        internal GridsightException(Status status, string message) : base(message) { Status = status; }
    }
}
