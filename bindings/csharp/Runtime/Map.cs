using System;
using static Gridsight.Marshalling;

namespace Gridsight
{
    /// <summary>A grid of cells. Everything outside it is wall.</summary>
    public sealed class Map : Handle
    {
        /// <summary>Copies the cells, which go row by row. Without them, the map is all floor.</summary>
        public Map(MapBounds bounds, Cell[] cells = null, Tiling tiling = Tiling.Square)
        {
            if (cells != null && cells.Length != (long)bounds.Width * bounds.Height)
                throw new ArgumentException("There must be Width * Height cells.", nameof(cells));
            Check(Native.gs_grid_new(ref bounds, tiling, cells, out handle));
        }

        internal Map(Table table) { Check(Native.gs_table_grid(table, out handle)); }

        public MapBounds Bounds
        {
            get { Check(Native.gs_grid_bounds(this, out var bounds)); return bounds; }
        }

        public Cell this[Point at]
        {
            get { Check(Native.gs_grid_cell(this, at, out var cell)); return cell; }
            set { Check(Native.gs_grid_set_cell(this, at, value)); }
        }

        /// <summary>The bytes that the masks of <paramref name="count"/> observers take.</summary>
        public int MaskSize(Mask mask, int count = 1)
        {
            Check(Native.gs_mask_size(this, mask, (UIntPtr)checked((uint)count), out var size));
            return checked((int)size);
        }

        /// <summary>Whether an observer sees a cell. Cones and radii aside, it is the same both ways.</summary>
        public bool Sees(Observer from, Point to, Rules rules = default(Rules))
        {
            Check(Native.gs_sees(this, ref rules, ref from, to, out var seen));
            return seen != 0;
        }

        /// <summary>Lists the cells of a shot and returns how many. A blocked one ends short of its target.</summary>
        public int Shot(Observer from, Point to, ref Point[] path, Rules rules = default(Rules))
        {
            var status = Native.gs_shot(this, ref rules, ref from, to, ref First(path), Capacity(path), out var count);
            return Grew(status, ref path, count) ? Shot(from, to, ref path, rules) : (int)count;
        }

        protected override bool ReleaseHandle() { Native.gs_grid_free(handle); return true; }
    }
}
