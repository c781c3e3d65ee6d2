// Runs every test through P/Invoke. It takes the path of the shared vectors, and writes a table in the current folder.

using System;
using System.Runtime.CompilerServices;

static class Program
{
    static void Main(string[] args)
    {
        Vectors.Run(args[0]);
        Calls.Run();
        Tilemaps.Run();
    }

    public static void Expect(bool holds, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"{file}:{line} does not hold");
    }

    public static T Throws<T>(Action call) where T : Exception
    {
        try { call(); }
        catch (T expected) { return expected; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    /// <summary>The bytes that frames allocate once their buffers have grown.</summary>
    public static long Garbage(Action<int> frame)
    {
        for (var i = 0; i < 200; i++) frame(i);
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var i = 0; i < 200; i++) frame(i);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
