// Runs a snippet on a layout. After its answer comes the tab that is in front once Play Mode has ended.
using System;
using System.Reflection;
using System.Threading.Tasks;
using UnityEditor;

static class Tabs
{
    static void Main(string[] arguments)
    {
        string layout = arguments[1];
        FakeDocks.Open("Inspector", 1);
        var store = FakeDocks.Open("Asset Store", 0);
        var game = layout == "closed" ? null : FakeDocks.Open("Spiel", 0, isGame: true);
        FakeDocks.Open("Scene", 0);
        if (layout == "shown") game.ShowTab();
        UnityEngine.SystemInfo.graphicsUVStartsAtTop = layout != "OpenGL";
        EditorApplication.isPlaying = true;

        var answer = Assembly.LoadFrom(arguments[0]).GetType("Snippet").GetMethod("Run").Invoke(null, null);
        if (layout == "moved on") store.ShowTab();
        FakeDocks.LeavePlayMode();
        Console.Write((answer is Task<object> ? ((Task<object>)answer).Result : answer) + "\n" + FakeDocks.Selected[0].name);
    }
}
