// What the host says to Python: one JSON list to a line.
using System;
using System.Collections;
using System.Globalization;
using System.Linq;

static class Json
{
    public static void WriteLine(object[] fields) => Console.WriteLine(Of(fields));

    static string Of(object value) => value switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string text => "\"" + string.Concat(text.Select(Escaped)) + "\"",
        Enum name => Of(name.ToString()),
        IDictionary pairs => "{" + string.Join(",", pairs.Keys.Cast<object>().Select(key => Of(key.ToString()) + ":" + Of(pairs[key]))) + "}",
        IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Of)) + "]",
        _ => Convert.ToString(value, CultureInfo.InvariantCulture),
    };

    static string Escaped(char letter) =>
        letter < ' ' || letter > '~' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString();
}
