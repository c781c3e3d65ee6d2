using static Gridsight.Marshalling;

namespace Gridsight
{
    /// <summary>Who sees whom on a whole map, baked once and then looked up. It has its own copy of the map.</summary>
    public sealed class Table : Handle
    {
        /// <summary>Bakes a table in memory.</summary>
        public Table(Engine engine, Map map, int radius = Observer.Unlimited, Rules rules = default(Rules))
        {
            Check(Native.gs_table_bake(engine, map, ref rules, radius, out handle));
        }

        /// <summary>Maps a file into memory. Until it is disposed, replace the file only by renaming.</summary>
        public Table(string path) { Check(Native.gs_table_open(Utf8(path), out handle)); }

        /// <summary>Reads a copy of a file's contents, such as a TextAsset's bytes.</summary>
        public Table(byte[] bytes) { Check(Native.gs_table_from_bytes(bytes, Capacity(bytes), out handle)); }

        public Map CopyMap() => new Map(this);

        /// <summary>Whether an observer sees a cell. Here an unlimited observer has the baked radius.</summary>
        public bool Sees(Observer from, Point to)
        {
            Check(Native.gs_table_sees(this, ref from, to, out var seen));
            return seen != 0;
        }

        /// <summary>The same for each observer and the target with its index, as a byte each.</summary>
        public void Sees(Engine engine, Observer[] observers, Point[] targets, int count, byte[] seen)
        {
            Prefix(observers, count);
            var pairs = Prefix(targets, count);
            Check(Native.gs_table_sees_pairs(engine, this, observers, targets, pairs, ref First(seen), Capacity(seen)));
        }

        /// <summary>Makes it the table of a changed map, redoing only what the changes affect.</summary>
        public void Update(Engine engine, Map map) => Check(Native.gs_table_update(engine, this, map));

        /// <summary>Writes a file, which is replaced only once all is on disk.</summary>
        public void Save(string path) => Check(Native.gs_table_save(this, Utf8(path)));

        public byte[] ToBytes()
        {
            byte[] bytes = null;
            Grew(Native.gs_table_to_bytes(this, ref First(bytes), Capacity(bytes), out var size), ref bytes, size);
            Check(Native.gs_table_to_bytes(this, ref First(bytes), size, out size));
            return bytes;
        }

        protected override bool ReleaseHandle() { Native.gs_table_free(handle); return true; }
    }
}
