// Acts out the steps that it is given, and prints the snippet's answer at each "look", with "|" after it.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Text;
using System.Threading.Tasks;
using UnityEditor;

static class ConsoleHost
{
    static void Row(string message, int count) => FakeConsole.Rows.Add(new KeyValuePair<string, int>(message, count));

    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        var run = Assembly.LoadFile(arguments[0]).GetType("Snippet").GetMethod("Run");
        FakeConsole.Flags = 0x382;
        foreach (string step in arguments[1].Split(' '))
        {
            switch (step)
            {
                case "look":
                    object answer = run.Invoke(null, null);
                    Console.Write((answer is Task<object> ? ((Task<object>)answer).Result : answer) + "|");
                    if (FakeConsole.Locked) throw new Exception("The Console was left locked.");
                    break;
                case "press":
                    FakeConsole.WillPlay = true;
                    EditorApplication.FakeChange(PlayModeStateChange.ExitingEditMode);
                    break;
                case "play":
                    EditorApplication.isPlaying = true;
                    EditorApplication.FakeChange(PlayModeStateChange.EnteredPlayMode);
                    break;
                case "stop":
                    EditorApplication.FakeChange(PlayModeStateChange.ExitingPlayMode);
                    FakeConsole.WillPlay = EditorApplication.isPlaying = false;
                    EditorApplication.FakeChange(PlayModeStateChange.EnteredEditMode);
                    break;
                case "reload":
                    EditorApplication.FakeReload();
                    AppDomain.CurrentDomain.SetData("webpanel.domain", null);
                    break;
                case "compile":
                    UnityEditor.Compilation.CompilationPipeline.FakeStart();
                    break;
                case "search":
                    FakeConsole.Search = "boss";
                    break;
                case "collapse":
                    FakeConsole.Flags |= 1;
                    Row("Boom\r\nBoss:Hit ()", 1);
                    Row("Boom\nBoss:Die ()", 3);
                    Row(" " + new string('攻', 20) + "\t" + new string('撃', 20), 2);
                    break;
                case "crowd":
                    for (int number = 0; number < 500; number++) Row(number + new string('x', 200), 2);
                    break;
            }
        }
    }
}
