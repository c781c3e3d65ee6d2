// Plain values, laid out as in gridsight.h.

using System;

namespace Gridsight
{
    /// <summary>Walls and bushes block sight; floor and bushes can be stood on.</summary>
    public enum Cell : byte { Floor, Wall, Bush, Window }

    /// <summary>Squares, or hexagons whose named rows (R) shift right or columns (Q) down.</summary>
    public enum Tiling { Square, OddR, EvenR, OddQ, EvenQ }

    /// <summary>The outline of a range. A triangle needs a radius and an arc below 180.</summary>
    public enum Shape { Circle, Square, Diamond, Triangle }

    /// <summary>Whether sight passes between two blockers that touch at a corner.</summary>
    public enum Diagonals { Open, Sealed }

    /// <summary>A light's weight at distance d: 1, or 1 - d / (radius + 1), or the square of that.</summary>
    public enum Falloff { None, Linear, Quadratic }

    /// <summary>What a team knows of a cell.</summary>
    public enum Visibility : byte { Unseen, Remembered, Visible }

    /// <summary>A byte for each cell; or a bit, lowest first, with no gaps between rows.</summary>
    public enum MaskFormat { Bytes, Bits }

    /// <summary>Names a unit of a <see cref="Fog"/>.</summary>
    public enum UnitId : ulong { }

    /// <summary>Names a light of a <see cref="LightMap"/>.</summary>
    public enum LightId : ulong { }

    /// <summary>A cell's position: X grows to the right and Y downwards.</summary>
    public struct Point : IEquatable<Point>
    {
        public int X, Y;

        public Point(int x, int y) { X = x; Y = y; }

        public bool Equals(Point other) => X == other.X && Y == other.Y;
        public override bool Equals(object other) => other is Point && Equals((Point)other);
        public override int GetHashCode() => unchecked(X * 65599 + Y);
        public override string ToString() => X + "," + Y;
    }

    /// <summary>The cells that a map covers, from its top left one.</summary>
    public struct MapBounds
    {
        public Point Origin;
        public int Width, Height;

        public MapBounds(int width, int height, Point origin = default(Point))
        {
            Origin = origin;
            Width = width;
            Height = height;
        }
    }

    /// <summary>What all observers share. The default is a circle and open diagonals.</summary>
    public struct Rules
    {
        public Shape Shape;
        public Diagonals Diagonals;
    }

    /// <summary>Someone who looks. A facing of 0 degrees is +X and 90 is +Y. An arc of 0 means no cone.</summary>
    public struct Observer
    {
        public const int Unlimited = -1;

        public Point At;
        public int Radius;
        public double Facing, Arc;

        public Observer(Point at, int radius = Unlimited, double facing = 0, double arc = 0)
        {
            At = at;
            Radius = radius;
            Facing = facing;
            Arc = arc;
        }
    }

    /// <summary>How a view is written, row by row: the whole map, or a square round the observer.</summary>
    public struct Mask
    {
        public const int WholeMap = -1;

        /// <summary>The radius of the square, or <see cref="WholeMap"/>.</summary>
        public int Window;
        public MaskFormat Format;

        public Mask(int window, MaskFormat format = MaskFormat.Bytes) { Window = window; Format = format; }
    }

    /// <summary>Linear light, where 1 is full.</summary>
    public struct Colour
    {
        public float R, G, B;

        public Colour(float r, float g, float b) { R = r; G = g; B = b; }
    }

    /// <summary>It lights what its source sees, whose radius must be limited.</summary>
    public struct Lamp
    {
        public Observer Source;
        public Colour Colour;

        public Lamp(Observer source, Colour colour) { Source = source; Colour = colour; }
    }

    /// <summary>Where a team sees an enemy, or remembers seeing it.</summary>
    public struct Sighting
    {
        public UnitId Unit;
        public Point At;
        public int Team;
        public Visibility Visibility;
    }
}
