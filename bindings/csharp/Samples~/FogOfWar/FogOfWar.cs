using UnityEngine;
using UnityEngine.Tilemaps;

namespace Gridsight.Samples
{
    /// <summary>
    /// Paints fog of war on one Tilemap, from the walls of another on the same rectangular Grid.
    /// This component has not been run in Unity. Its logic is in TilemapFog, which is tested under Mono.
    /// </summary>
    public sealed class FogOfWar : MonoBehaviour
    {
        /// <summary>Every tile here blocks sight, and their bounds are the map's.</summary>
        public Tilemap walls;
        public Tilemap overlay;
        public TileBase unseenTile, rememberedTile;
        /// <summary>Those who see. Fill it in before the scene starts.</summary>
        public Transform[] viewers;
        public int radius = 8;

        TilemapFog<Vector3Int, TileBase> fog;
        UnitId?[] units;

        /// <summary>Opens a door, or shuts it with the tile given.</summary>
        public void SetDoor(Vector3Int cell, TileBase shut)
        {
            fog.SetDoor(cell.x, cell.y, shut == null);
            walls.SetTile(cell, shut);
        }

        public bool IsVisible(Vector3Int cell) => fog.VisibilityAt(cell.x, cell.y) == Visibility.Visible;

        void Start()
        {
            walls.CompressBounds();
            var bounds = walls.cellBounds;
            fog = new TilemapFog<Vector3Int, TileBase>(bounds.xMin, bounds.yMin, bounds.size.x, bounds.size.y,
                (x, y) => walls.HasTile(new Vector3Int(x, y, 0)), (x, y) => new Vector3Int(x, y, 0), overlay.SetTiles)
            {
                UnseenTile = unseenTile,
                RememberedTile = rememberedTile,
            };
            units = new UnitId?[viewers.Length];
        }

        void LateUpdate()
        {
            for (var i = 0; i < units.Length; i++) units[i] = Follow(viewers[i], units[i]);
            fog.Repaint();
        }

        void OnDestroy() => fog?.Dispose();

        UnitId? Follow(Transform viewer, UnitId? unit)
        {
            if (viewer == null)
            {
                if (unit.HasValue) fog.RemoveViewer(unit.Value);
                return null;
            }
            var cell = walls.WorldToCell(viewer.position);
            if (!unit.HasValue) return fog.AddViewer(cell.x, cell.y, radius);
            fog.SetViewer(unit.Value, cell.x, cell.y, radius);
            return unit;
        }
    }
}
