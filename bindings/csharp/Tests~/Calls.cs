// Changes, lists, files, refusals and garbage.

using System;
using System.IO;
using System.Linq;
using Gridsight;
using static Program;

static class Calls
{
    static readonly Engine engine = new Engine();
    static readonly Observer west = new Observer(new Point(0, 0));
    static readonly Point door = new Point(3, 0), east = new Point(7, 0);
    static readonly Map hall = new Map(new MapBounds(8, 1)) { [door] = Cell.Wall };

    public static void Run()
    {
        Views();
        Tables();
        Lights();
        Fogs();
        Refusals();
        FramesMakeNoGarbage();
    }

    static void Views()
    {
        Point[] path = null;
        Expect(hall.Bounds.Width == 8 && hall[door] == Cell.Wall);
        Expect(hall.Shot(west, east, ref path) == 3 && hall.Shot(west, door, ref path) == 4 && path[3].Equals(door));
        var seen = new byte[8];
        engine.Union(hall, new[] { west, new Observer(east, 1) }, 2, seen);
        Expect(string.Concat(seen) == "11110011");
        engine.Fov(hall, west, new Mask(1, MaskFormat.Bits), seen);
        Expect(seen[0] == 0x30 && seen[1] == 0);
    }

    static void Tables()
    {
        var table = new Table(engine, hall);
        var opened = table.CopyMap();
        opened[door] = Cell.Window;
        table.Update(engine, opened);
        table.Save("salle-é.gsv");
        Expect(File.ReadAllBytes("salle-é.gsv").SequenceEqual(table.ToBytes()));
        Expect(new Table("salle-é.gsv").Sees(west, east));
        var seen = new byte[2];
        var observers = new[] { new Observer(west.At, 2), west };
        new Table(table.ToBytes()).Sees(engine, observers, new[] { east, east }, 2, seen);
        Expect(string.Concat(seen) == "01");
    }

    static void Lights()
    {
        var lights = new LightMap(engine, hall, Falloff.None);
        var lamp = new Lamp(new Observer(west.At, 7), new Colour(1, 0, 0));
        var id = lights.Add(new Lamp());
        lights.Remove(lights.Add(lamp));
        lights.Set(id, lamp);
        lights.SetCell(door, Cell.Floor);
        lights.SetAmbient(new Colour(0, 0, 0.5f));
        lights.Update();
        Expect(lights.Level(east).Equals(new Colour(1, 0, 0.5f)));
    }

    static void Fogs()
    {
        var fog = new Fog(engine, hall, 2);
        UnitId scout = fog.AddUnit(0, west), guard = fog.AddUnit(1, new Observer(door, 0));
        fog.MoveUnit(guard, east);
        fog.SetCell(door, Cell.Floor);
        fog.Update();
        fog.SetUnit(scout, new Observer(west.At, 6));
        fog.Update();
        var enemies = new Sighting[0];
        var ghost = new Sighting { Unit = guard, At = east, Team = 1, Visibility = Visibility.Remembered };
        Expect(fog.Sightings(0, ref enemies) == 1 && enemies[0].Equals(ghost));
        fog.SetAllied(0, 1, true);
        fog.Update();
        Expect(fog.VisibilityAt(0, east) == Visibility.Visible);
    }

    static void Refusals()
    {
        var whole = new Mask(Mask.WholeMap);
        Expect(Throws<GridsightException>(() => hall.Sees(west, new Point(8, 0))).Message.Contains("outside the map"));
        Expect(Throws<GridsightException>(() => new Table("absent-é.gsv")).Message.Contains("absent-é.gsv"));
        Expect(Refusal(() => engine.Fov(hall, west, whole, new byte[7])) == Status.BufferTooSmall);
        Expect(Refusal(() => engine.Fov(hall, west, whole, null)) == Status.BufferTooSmall);
        Expect(Refusal(() => new Map(new MapBounds(-1, 1))) == Status.InvalidArgument);
        Expect(Refusal(() => new Table(new byte[3])) == Status.BadTable);
        Expect(Refusal(() => new Fog(engine, hall).RemoveUnit((UnitId)9)) == Status.NotFound);
        Expect(Refusal(() => new Fog(new Engine(1, 16), hall)) == Status.TooLarge);
        Throws<ArgumentException>(() => new Map(new MapBounds(2, 2), new Cell[3]));
        Throws<ArgumentOutOfRangeException>(() => engine.Fov(hall, new Observer[1], 2, whole, new byte[16]));
        Throws<ArgumentNullException>(() => new Fog(engine, null));
        var gone = new Map(new MapBounds(1, 1));
        gone.Dispose();
        gone.Dispose();
        Throws<ObjectDisposedException>(() => gone.Sees(west, west.At));
    }

    static Status Refusal(Action call) => Throws<GridsightException>(call).Status;

    static void FramesMakeNoGarbage()
    {
        var fog = new Fog(engine, hall, 2);
        var lights = new LightMap(engine, hall);
        var table = new Table(engine, hall);
        var unit = fog.AddUnit(0, west);
        var light = lights.Add(new Lamp());
        var observers = new[] { west, west };
        var seen = new byte[16];
        var levels = new Colour[8];
        Point[] cells = null, targets = { door, east };
        Sighting[] enemies = null;
        fog.AddUnit(1, west);
        Expect(Garbage(frame => seen = new byte[16]) > 0);
        Expect(Garbage(frame =>
        {
            var walker = new Observer(new Point(frame % 8, 0), 2);
            engine.Fov(hall, walker, new Mask(1), seen);
            engine.Fov(hall, observers, 2, new Mask(Mask.WholeMap), seen);
            engine.Matrix(hall, observers, 2, targets, 2, seen);
            hall.Sees(walker, east);
            hall.Shot(walker, east, ref cells);
            table.Sees(walker, east);
            fog.SetUnit(unit, walker);
            fog.Update();
            fog.Revealed(0, ref cells);
            fog.Sightings(0, ref enemies);
            fog.Texture(0, seen);
            lights.Set(light, new Lamp(walker, new Colour(1, 1, 1)));
            lights.Update();
            lights.Levels(levels);
        }) == 0);
    }
}
