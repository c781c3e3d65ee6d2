// Times the C# wrapper on one thread, on a small and a large map that is a tenth walls.

using System;
using System.Diagnostics;
using System.Linq;
using Gridsight;

static class Bench
{
    static void Main()
    {
        Run(32, 16, 8);
        Run(512, 4096, 8);
        Run(512, 4096, 16);
    }

    static void Run(int side, int count, int radius)
    {
        var dice = new Random(1);
        var cells = Enumerable.Range(0, side * side).Select(_ => dice.Next(10) == 0 ? Cell.Wall : Cell.Floor).ToArray();
        var places = Enumerable.Range(0, count).Select(_ => new Point(dice.Next(side), dice.Next(side))).ToArray();
        var nearby = places.Select(at => new Point(at.X ^ 7, at.Y ^ 3)).ToArray();
        var observers = places.Select(at => new Observer(at, radius)).ToArray();
        var lamps = observers.Select(source => new Lamp(source, new Colour(1, 1, 1))).ToArray();
        var engine = new Engine(1);
        var map = new Map(new MapBounds(side, side), cells);
        var table = new Table(engine, map, radius);
        var fog = new Fog(engine, map);
        var lights = new LightMap(engine, map);
        var units = observers.Select(observer => fog.AddUnit(0, observer)).ToArray();
        var ids = lamps.Select(lights.Add).ToArray();
        var tiles = new TilemapFog<Point, int>(0, 0, side, side, (x, y) => cells[y * side + x] == Cell.Wall,
            (x, y) => new Point(x, y), (positions, looks) => { });
        var viewer = tiles.AddViewer(0, 0, radius);
        Mask bytes = new Mask(radius), bits = new Mask(radius, MaskFormat.Bits);
        var seen = new byte[map.MaskSize(bytes, count)];
        var counts = new uint[cells.Length];
        var levels = new Colour[cells.Length];
        Action<Action<int>> each = step => { for (var i = 0; i < count; i++) step(i); };

        Console.WriteLine($"{side}x{side}, {count} observers, R={radius}");
        Time("fov, one at a time", count, _ => each(i => engine.Fov(map, observers[i], bytes, seen)));
        Time("fov, batch of bytes", count, _ => engine.Fov(map, observers, count, bytes, seen));
        Time("fov, batch of bits", count, _ => engine.Fov(map, observers, count, bits, seen));
        Time("union", count, _ => engine.Union(map, observers, count, seen));
        Time("sees", count, _ => each(i => map.Sees(observers[i], nearby[i])));
        Time("matrix, per pair", count * 16, _ => engine.Matrix(map, observers, count, places, 16, seen));
        Time("exposure, per cell", cells.Length, _ => engine.Exposure(map, radius, counts));
        Time("table look-up", count, _ => each(i => table.Sees(observers[i], nearby[i])));
        Time("fog, per move", count, pass =>
        {
            each(i => fog.MoveUnit(units[i], places[(i + pass) % count]));
            fog.Update();
        });
        Time("light, per move", count, pass =>
        {
            each(i => lights.Set(ids[i], lamps[(i + pass) % count]));
            lights.Update();
        });
        Time("light levels, per cell", cells.Length, _ => lights.Levels(levels));
        Time("tilemap, per jump and repaint", count, _ => each(i =>
        {
            tiles.SetViewer(viewer, places[i].X, places[i].Y, radius);
            tiles.Repaint();
        }));
    }

    /// <summary>Prints the best of nine passes.</summary>
    static void Time(string name, int items, Action<int> job)
    {
        var best = Enumerable.Range(0, 9).Min(pass =>
        {
            var start = Stopwatch.GetTimestamp();
            job(pass);
            return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
        });
        Console.WriteLine($"  {name,-32} {best / items,8:F1} ns");
    }
}
