using System;

namespace Gridsight
{
    /// <summary>
    /// One team's fog on a tile map whose y points up, as Unity's does. Coordinates and angles here are the tile map's.
    /// </summary>
    public sealed class TilemapFog<TPosition, TTile> : IDisposable
    {
        public TTile UnseenTile, RememberedTile, VisibleTile;

        readonly MapBounds bounds;
        readonly Engine engine = new Engine(1);
        readonly Fog fog;
        readonly Func<int, int, TPosition> position;
        readonly Action<TPosition[], TTile[]> setTiles;
        // A pair of arrays for each power of two, because SetTiles takes whole arrays and no count.
        readonly TPosition[][] positions = new TPosition[31][];
        readonly TTile[][] tiles = new TTile[31][];
        Point[] revealed, hidden;
        bool isPainted;

        public TilemapFog(int xMin, int yMin, int width, int height, Func<int, int, bool> isWall,
            Func<int, int, TPosition> position, Action<TPosition[], TTile[]> setTiles, Rules rules = default(Rules))
        {
            this.position = position;
            this.setTiles = setTiles;
            bounds = new MapBounds(width, height, Flipped(xMin, yMin + height - 1));
            using (var map = new Map(bounds))
            {
                for (var y = yMin; y < yMin + height; y++)
                    for (var x = xMin; x < xMin + width; x++)
                        if (isWall(x, y)) map[Flipped(x, y)] = Cell.Wall;
                fog = new Fog(engine, map, 1, rules);
            }
        }

        /// <summary>Adds a viewer. A facing of 90 degrees is up. One off the map looks from its edge.</summary>
        public UnitId AddViewer(int x, int y, int radius, double facing = 0, double arc = 0) =>
            fog.AddUnit(0, Viewer(x, y, radius, facing, arc));

        /// <summary>Moves or turns a viewer.</summary>
        public void SetViewer(UnitId viewer, int x, int y, int radius, double facing = 0, double arc = 0) =>
            fog.SetUnit(viewer, Viewer(x, y, radius, facing, arc));

        public void RemoveViewer(UnitId viewer) => fog.RemoveUnit(viewer);

        public void SetDoor(int x, int y, bool open) => fog.SetCell(Flipped(x, y), open ? Cell.Floor : Cell.Wall);

        public Visibility VisibilityAt(int x, int y) => fog.VisibilityAt(0, Flipped(x, y));

        /// <summary>
        /// Applies the changes so far, and sets the tiles that changed in one call, in which the last may be repeated.
        /// The first time, it sets every tile.
        /// </summary>
        public void Repaint()
        {
            fog.Update();
            if (isPainted) PaintChanges();
            else PaintAll();
            isPainted = true;
        }

        public void Dispose()
        {
            fog.Dispose();
            engine.Dispose();
        }

        void PaintAll()
        {
            var known = new byte[bounds.Width * bounds.Height];
            fog.Texture(0, known);
            var places = new TPosition[known.Length];
            for (var i = 0; i < places.Length; i++)
                places[i] = position(bounds.Origin.X + i % bounds.Width, -(bounds.Origin.Y + i / bounds.Width));
            var palette = new[] { UnseenTile, RememberedTile, VisibleTile };
            setTiles(places, Array.ConvertAll(known, visibility => palette[visibility]));
        }

        void PaintChanges()
        {
            var shown = fog.Revealed(0, ref revealed);
            var count = shown + fog.Hidden(0, ref hidden);
            if (count == 0) return;
            var size = 0;
            while (1 << size < count) size++;
            var places = positions[size] ?? (positions[size] = new TPosition[1 << size]);
            var looks = tiles[size] ?? (tiles[size] = new TTile[1 << size]);
            for (var i = 0; i < places.Length; i++)
            {
                var change = Math.Min(i, count - 1);
                var cell = change < shown ? revealed[change] : hidden[change - shown];
                places[i] = position(cell.X, -cell.Y);
                looks[i] = change < shown ? VisibleTile : RememberedTile;
            }
            setTiles(places, looks);
        }

        Observer Viewer(int x, int y, int radius, double facing, double arc)
        {
            var at = new Point(Within(x, bounds.Origin.X, bounds.Width), Within(-y, bounds.Origin.Y, bounds.Height));
            return new Observer(at, radius, -facing, arc);
        }

        static int Within(int value, int start, int length) => Math.Max(start, Math.Min(value, start + length - 1));

        static Point Flipped(int x, int y) => new Point(x, -y);
    }
}
