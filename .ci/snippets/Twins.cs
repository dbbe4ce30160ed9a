// Builds two objects with one path and a slash in their name, and prints what a compiled snippet says of them.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Threading.Tasks;
using UnityEngine;

static class Program
{
    static void Main(string[] arguments)
    {
        Camera.main = new Camera { pixelRect = Rect.MinMaxRect(0, 0, 1280, 720) };
        foreach (int x in new[] { 100, 700 })
        {
            var made = new GameObject { name = "HP / MP" };
            made.id = (1UL << 59) + (ulong)x;
            made.transform = new Transform { gameObject = made };
            Fake.Children[made.transform] = new List<Transform>();
            Fake.Areas[made] = Rect.MinMaxRect(x, 100, x + 200, 300);
            Fake.Depths[made] = 10;
            Fake.Parts.Add(new Collider { gameObject = made });
        }
        var answer = Assembly.LoadFrom(arguments[0]).GetType("Snippet").GetMethod("Run").Invoke(null, null);
        Console.Write(answer is Task<object> ? ((Task<object>)answer).Result : answer);
    }
}
