// Fog on a tile map whose y points up.

using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Gridsight;
using Gridsight.Samples;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Program;

static class Tilemaps
{
    public static void Run()
    {
        OnlyChangesAreRepainted();
        RepaintingMakesNoGarbage();
        TheSampleOpensADoor();
    }

    static void OnlyChangesAreRepainted()
    {
        // A shaft from y = -2 up to 6, with a door at 3.
        var calls = new List<string>();
        var fog = new TilemapFog<int, char>(5, -2, 1, 9, (x, y) => y == 3, (x, y) => y, (places, tiles) =>
            calls.Add(string.Join(" ", places.Zip(tiles, (y, tile) => $"{y}{tile}").Distinct().OrderBy(Height))))
        {
            UnseenTile = 'u',
            RememberedTile = 'r',
            VisibleTile = 'v',
        };
        var viewer = fog.AddViewer(5, 1, 9, facing: 90, arc: 90);
        fog.Repaint();
        fog.Repaint();
        fog.SetDoor(5, 3, open: true);
        fog.Repaint();
        fog.SetViewer(viewer, 99, 99, 3);
        fog.Repaint();
        Expect(calls.SequenceEqual(new[] { "-2u -1u 0u 1v 2v 3v 4u 5u 6u", "4v 5v 6v", "1r 2r" }));
        Expect(fog.VisibilityAt(5, 2) == Visibility.Remembered);
    }

    static int Height(string change) => int.Parse(change.Remove(change.Length - 1));

    static void RepaintingMakesNoGarbage()
    {
        var calls = 0;
        using (var fog = new TilemapFog<Point, string>(0, 0, 60, 60, (x, y) => (x * 7 + y * y) % 11 == 0,
            (x, y) => new Point(x, y), (places, tiles) => calls++))
        {
            var viewer = fog.AddViewer(0, 0, 8);
            Expect(Garbage(frame =>
            {
                fog.SetViewer(viewer, frame % 50, frame * 3 % 50, 8);
                fog.Repaint();
            }) == 0);
        }
        Expect(calls == 400);
    }

    static void TheSampleOpensADoor()
    {
        var player = new Transform { position = new Vector3 { x = 0, y = 1 } };
        var sample = new FogOfWar
        {
            walls = new Tilemap(),
            overlay = new Tilemap(),
            unseenTile = new TileBase(),
            rememberedTile = new TileBase(),
            viewers = new[] { player },
        };
        foreach (var y in new[] { 0, 2, 4 }) sample.walls.SetTile(new Vector3Int(0, y, 0), new TileBase());
        var beyond = new Vector3Int(0, 3, 0);
        Send(sample, "Start");
        Send(sample, "LateUpdate");
        Expect(sample.overlay.GetTile(beyond) == sample.unseenTile);
        sample.SetDoor(new Vector3Int(0, 2, 0), null);
        Send(sample, "LateUpdate");
        Expect(sample.IsVisible(beyond) && !sample.overlay.HasTile(beyond));
        sample.viewers[0] = null;
        Send(sample, "LateUpdate");
        Expect(sample.overlay.GetTile(beyond) == sample.rememberedTile);
        Send(sample, "OnDestroy");
    }

    static void Send(FogOfWar sample, string message) =>
        typeof(FogOfWar).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(sample, null);
}
