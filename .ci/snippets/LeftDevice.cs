// Runs a snippet where the Input System has a keyboard, and a mouse whose name is the case.
using System;
using System.Reflection;
using System.Threading.Tasks;
using UnityEngine.InputSystem;

static class LeftDevice
{
    static void Main(string[] arguments)
    {
        InputSystem.AddDevice<Keyboard>("Keyboard");
        InputSystem.AddDevice<Mouse>(arguments[1]);
        var answer = Assembly.LoadFrom(arguments[0]).GetType("Snippet").GetMethod("Run").Invoke(null, null);
        Console.Write(answer is Task<object> ? ((Task<object>)answer).Result : answer);
    }
}
