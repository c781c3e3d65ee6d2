// Just enough of Unity's types to compile the sample and drive it. They are not Unity.

using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class MonoBehaviour { }
    public class Transform { public Vector3 position; }
    public struct Vector3 { public float x, y; }
    public struct BoundsInt { public int xMin, yMin; public Vector3Int size; }

    public struct Vector3Int
    {
        public int x, y, z;

        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase { }

    public class Tilemap
    {
        readonly Dictionary<Vector3Int, TileBase> tiles = new Dictionary<Vector3Int, TileBase>();

        public BoundsInt cellBounds;

        public TileBase GetTile(Vector3Int at) => tiles.TryGetValue(at, out var tile) ? tile : null;
        public bool HasTile(Vector3Int at) => GetTile(at) != null;
        public void SetTile(Vector3Int at, TileBase tile) => tiles[at] = tile;
        public Vector3Int WorldToCell(Vector3 at) => new Vector3Int((int)at.x, (int)at.y, 0);

        public void SetTiles(Vector3Int[] places, TileBase[] looks)
        {
            for (var i = 0; i < places.Length; i++) SetTile(places[i], looks[i]);
        }

        public void CompressBounds()
        {
            int x = tiles.Keys.Min(at => at.x), y = tiles.Keys.Min(at => at.y);
            var size = new Vector3Int(tiles.Keys.Max(at => at.x) - x + 1, tiles.Keys.Max(at => at.y) - y + 1, 1);
            cellBounds = new BoundsInt { xMin = x, yMin = y, size = size };
        }
    }
}
