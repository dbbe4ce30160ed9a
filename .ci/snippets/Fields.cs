// Makes input fields in the project that it is given, runs a snippet, and leaves their texts in a file there.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using UnityEngine;

public class Field : Behaviour
{
    public string label = "";
    public bool isFocused { get; set; }
    public string text { get; set; } = "";
    public int selectionAnchorPosition => text.Length;
    public int selectionFocusPosition => text.Length;
    public void ForceLabelUpdate() => label = text;
    public void ProcessEvent(Event e)
    {
        if (e.type == EventType.KeyDown && e.character != '\n') text += e.character;
    }
}

namespace UnityEngine.UI { public class InputField : Field { } }
namespace TMPro { public class TMP_InputField : Field { } }
public class ChatField : TMPro.TMP_InputField { }

static class Program
{
    static void Main(string[] arguments)
    {
        var parts = arguments[1].Split(new[] { ' ' }, 2);
        Directory.SetCurrentDirectory(parts[1]);
        var fields = new Field[]
        {
            new Field { isFocused = true },
            new UnityEngine.UI.InputField { isFocused = true, enabled = false },
            new UnityEngine.UI.InputField { isFocused = parts[0] == "ugui" },
            new ChatField { isFocused = parts[0] == "tmp" },
        };
        foreach (var field in fields) field.gameObject = new GameObject();
        Fake.Parts.AddRange(fields);
        object answer = Assembly.LoadFrom(arguments[0]).GetType("Snippet").GetMethod("Run").Invoke(null, null);
        File.WriteAllText("labels.txt", string.Join("|", fields.Select(field => field.label)));
        Console.Write(answer is Task<object> ? ((Task<object>)answer).Result : answer);
    }
}
