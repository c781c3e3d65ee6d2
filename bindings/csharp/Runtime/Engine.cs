using System;
using static Gridsight.Marshalling;

namespace Gridsight
{
    /// <summary>Threads and scratch space. Keep one, and use it from one thread at a time.</summary>
    public sealed class Engine : Handle
    {
        /// <param name="threads">The caller's among them: 1 starts none, and 0 uses every core.</param>
        /// <param name="memoryLimit">The most bytes that one job may allocate; 0 means 8 GiB.</param>
        public Engine(int threads = 0, ulong memoryLimit = 0)
        {
            Check(Native.gs_engine_new(threads, memoryLimit, out handle));
        }

        /// <summary>Writes what one observer sees, walls included.</summary>
        public void Fov(Map map, Observer observer, Mask mask, byte[] seen, Rules rules = default(Rules)) =>
            Check(Native.gs_fov(this, map, ref rules, ref observer, (UIntPtr)1, mask, ref First(seen), Capacity(seen)));

        /// <summary>Writes a mask for each of the first <paramref name="count"/> observers, end to end.</summary>
        public void Fov(Map map, Observer[] observers, int count, Mask mask, byte[] seen,
            Rules rules = default(Rules)) =>
            Check(Native.gs_fov(this, map, ref rules, observers, Prefix(observers, count), mask,
                ref First(seen), Capacity(seen)));

        /// <summary>Writes all that any of them sees, as a byte for each cell of the map.</summary>
        public void Union(Map map, Observer[] observers, int count, byte[] seen, Rules rules = default(Rules)) =>
            Check(Native.gs_fov_union(this, map, ref rules, observers, Prefix(observers, count),
                ref First(seen), Capacity(seen)));

        /// <summary>Writes a row for each observer, with a byte for each target: whether it is seen.</summary>
        public void Matrix(Map map, Observer[] observers, int observerCount, Point[] targets, int targetCount,
            byte[] seen, Rules rules = default(Rules)) =>
            Check(Native.gs_matrix(this, map, ref rules, observers, Prefix(observers, observerCount), targets,
                Prefix(targets, targetCount), ref First(seen), Capacity(seen)));

        /// <summary>Writes, for each standable cell, how many standable cells see it; 0 elsewhere.</summary>
        public void Exposure(Map map, int radius, uint[] counts, Rules rules = default(Rules)) =>
            Check(Native.gs_exposure(this, map, ref rules, radius, ref First(counts), Capacity(counts)));

        protected override bool ReleaseHandle() { Native.gs_engine_free(handle); return true; }
    }
}
