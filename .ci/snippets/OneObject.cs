// Runs a snippet in a scene with one object, whose name is the case.
using System;
using System.Reflection;
using System.Threading.Tasks;
using UnityEngine;

static class OneObject
{
    static void Main(string[] arguments)
    {
        Fake.Findable.Add(new GameObject { name = arguments[1] });
        var answer = Assembly.LoadFrom(arguments[0]).GetType("Snippet").GetMethod("Run").Invoke(null, null);
        Console.Write(answer is Task<object> ? ((Task<object>)answer).Result : answer);
    }
}
