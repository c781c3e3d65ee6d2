// The answers that every binding shares.

using System;
using System.IO;
using System.Linq;
using Gridsight;
using static Program;

static class Vectors
{
    public static void Run(string path)
    {
        var cases = File.ReadAllText(path).Split(new[] { "\ncase" }, StringSplitOptions.None).Skip(1).ToArray();
        Expect(cases.Length > 0);
        using (var engine = new Engine(2))
            foreach (var text in cases)
                Check(engine, text.Split('\n').Select(line => line.TrimEnd().Split(' ').Skip(1).ToArray()).ToArray());
    }

    static byte[] Digits(string text) => text.Select(digit => (byte)(digit - '0')).ToArray();

    static Observer ReadObserver(string[] row)
    {
        var n = row.Take(5).Select(int.Parse).ToArray();
        return new Observer(new Point(n[0], n[1]), n[2], n[3], n[4]);
    }

    static void Check(Engine engine, string[][] lines)
    {
        var head = lines[0].Select(int.Parse).ToArray();
        int area = head[0] * head[1], radius = head[7], count = head[8];
        var cells = Digits(lines[1][0]).Select(code => (Cell)code).ToArray();
        var map = new Map(new MapBounds(head[0], head[1], new Point(head[3], head[4])), cells, (Tiling)head[2]);
        var rules = new Rules { Shape = (Shape)head[5], Diagonals = (Diagonals)head[6] };
        var rows = lines.Skip(2).Take(count).ToArray();
        var observers = rows.Select(ReadObserver).ToArray();
        var places = observers.Select(observer => observer.At).ToArray();

        var whole = new Mask(Mask.WholeMap);
        byte[] views = new byte[map.MaskSize(whole, count)], view = new byte[area], matrix = new byte[count * count];
        engine.Fov(map, observers, count, whole, views, rules);
        Expect(views.SequenceEqual(rows.SelectMany(row => Digits(row[5]))));
        engine.Matrix(map, observers, count, places, count, matrix, rules);
        Expect(matrix.SequenceEqual(rows.SelectMany(row => Digits(row[6]))));
        var table = new Table(engine, map, Observer.Unlimited, rules);
        for (var i = 0; i < count; i++)
        {
            engine.Fov(map, observers[i], whole, view, rules);
            Expect(view.SequenceEqual(Digits(rows[i][5])));
            var sees = rows[i][6].Select(digit => digit == '1');
            Expect(places.Select(to => map.Sees(observers[i], to, rules)).SequenceEqual(sees));
            Expect(places.Select(to => table.Sees(observers[i], to)).SequenceEqual(sees));
        }

        var counts = new uint[area];
        engine.Exposure(map, radius, counts, rules);
        Expect(counts.SequenceEqual(lines[2 + count].Select(uint.Parse)));

        var lights = new LightMap(engine, map, Falloff.Linear, rules);
        var levels = new Colour[area];
        foreach (var at in places) lights.Add(new Lamp(new Observer(at, radius), new Colour(1, 0.5f, 0.25f)));
        lights.Update();
        lights.Levels(levels);
        Expect(levels.Select(level => (int)(level.G * 1024)).SequenceEqual(lines[3 + count].Select(int.Parse)));

        var fog = new Fog(engine, map, 1, rules);
        var units = observers.Select(observer => fog.AddUnit(0, observer)).ToArray();
        fog.Update();
        foreach (var unit in units.Take(count / 2)) fog.RemoveUnit(unit);
        fog.Update();
        fog.Texture(0, view);
        Expect(view.SequenceEqual(Digits(lines[4 + count][0])));
    }
}
