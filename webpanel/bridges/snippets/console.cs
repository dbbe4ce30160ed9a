// webpanel console 1
// A method body that leaves the Console as it is. The answer is "console 1", these rows of tab-separated fields, and "end".
//   state    ids of the Editor session, the script domain, the latest run and the latest compile; ConsoleWindow.ConsoleFlags; 1 if there is a search
//   repeat   under Collapse: a row's first 90 bytes in base64, how many rows before it start alike, and its count
//   omitted  how many repeat rows did not fit in unity-cli's 16,384 characters
var plain = System.Globalization.CultureInfo.InvariantCulture;
var domain = System.AppDomain.CurrentDomain;
System.Func<string> newId = () => System.Guid.NewGuid().ToString("N");

// Unity has no id for a run. SessionState outlives the reload that Play causes, and is saved nowhere.
System.Action<bool> note = playing =>
{
    if (playing && !UnityEditor.SessionState.GetBool("webpanel.playing", false)) UnityEditor.SessionState.SetString("webpanel.run", newId());
    UnityEditor.SessionState.SetBool("webpanel.playing", playing);
};
if (domain.GetData("webpanel.domain") == null)
{
    domain.SetData("webpanel.domain", newId());
    UnityEditor.EditorApplication.playModeStateChanged += change =>
        note(change == UnityEditor.PlayModeStateChange.ExitingEditMode || change == UnityEditor.PlayModeStateChange.EnteredPlayMode);
    UnityEditor.Compilation.CompilationPipeline.compilationStarted += context => UnityEditor.SessionState.SetString("webpanel.compile", newId());
}
if (UnityEditor.EditorApplication.isPlaying == UnityEditor.EditorApplication.isPlayingOrWillChangePlaymode) note(UnityEditor.EditorApplication.isPlaying);
if (UnityEditor.SessionState.GetString("webpanel.session", "") == "") UnityEditor.SessionState.SetString("webpanel.session", newId());

var editor = typeof(UnityEditor.EditorApplication).Assembly;
var entries = editor.GetType("UnityEditor.LogEntries", true);
int flags = (int)entries.GetProperty("consoleFlags").GetValue(null);
bool searches = !string.IsNullOrEmpty((string)entries.GetMethod("GetFilteringText").Invoke(null, null));
var text = new System.Text.StringBuilder("console 1\n");
text.Append(string.Join("\t", "state", UnityEditor.SessionState.GetString("webpanel.session", ""), (string)domain.GetData("webpanel.domain"),
    UnityEditor.SessionState.GetString("webpanel.run", ""), UnityEditor.SessionState.GetString("webpanel.compile", ""),
    flags.ToString(plain), searches ? "1" : "0") + "\n");

var repeats = new System.Collections.Generic.List<string>();
if ((flags & 1) != 0)
{
    var entry = System.Activator.CreateInstance(editor.GetType("UnityEditor.LogEntry", true));
    var message = entry.GetType().GetField("message");
    var getEntry = entries.GetMethod("GetEntryInternal");
    var getCount = entries.GetMethod("GetEntryCount");
    var ranks = new System.Collections.Generic.Dictionary<string, int>();
    int rows = (int)entries.GetMethod("StartGettingEntries").Invoke(null, null);
    try
    {
        for (int row = 0; row < rows; row++)
        {
            if (!(bool)getEntry.Invoke(null, new object[] { row, entry })) continue;
            byte[] first = System.Text.Encoding.UTF8.GetBytes(((string)message.GetValue(entry) ?? "").Trim().Split(new[] { '\n' }, 2)[0].Trim());
            string head = System.Convert.ToBase64String(first, 0, System.Math.Min(first.Length, 90));
            int rank;
            ranks.TryGetValue(head, out rank);
            ranks[head] = rank + 1;
            int count = (int)getCount.Invoke(null, new object[] { row });
            if (count > 1) repeats.Add("repeat\t" + head + "\t" + rank.ToString(plain) + "\t" + count.ToString(plain) + "\n");
        }
    }
    finally
    {
        // Until then, every thread that logs is held up.
        entries.GetMethod("EndGettingEntries").Invoke(null, null);
    }
}
int omitted = repeats.Count;
while (omitted > 0 && text.Length + repeats[omitted - 1].Length <= 16000) text.Append(repeats[--omitted]);
return text.Append("omitted\t" + omitted.ToString(plain) + "\nend").ToString();
