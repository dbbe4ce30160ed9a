// The other parts join through part.cs. One that throws is stopped alone, and the panel is told why.
var handlers = new System.Collections.Generic.Dictionary<string, (string part, System.Action<string[], double> run)>();
var tickers = new System.Collections.Generic.List<(string part, System.Action run)>();
var cleanUps = new System.Collections.Generic.List<(string part, System.Action run)>();
var failures = new System.Collections.Concurrent.ConcurrentQueue<(string part, System.Exception error)>();
var running = new System.Collections.Generic.HashSet<string>();

// Last made, first undone. One that fails does not keep the rest from running.
void StopPart(string part)
{
    running.Remove(part);
    for (int index = cleanUps.Count - 1; index >= 0; index--)
    {
        var cleanUp = cleanUps[index];
        if (part != null && cleanUp.part != part) continue;
        cleanUps.RemoveAt(index);
        try { cleanUp.run(); }
        catch (System.Exception error) { Send("failed", cleanUp.part, "Cleaning up: " + Describe(error)); }
    }
    tickers.RemoveAll(ticker => ticker.part == part);
}

string Describe(System.Exception error)
{
    error = error.GetBaseException();
    var words = error.GetType().Name + ": " + error.Message;
    return words.Length > 1000 ? words.Substring(0, 1000) : words;
}

// From any thread.
void Fail(string part, System.Exception error) => failures.Enqueue((part, error));

void Drop(string part, string reason)
{
    if (!running.Contains(part)) return;
    if (part == "core")
    {
        AskToStop(reason);
        return;
    }
    StopPart(part);
    Send("failed", part, reason);
}

void StopFailedParts()
{
    while (failures.TryDequeue(out var failure)) Drop(failure.part, Describe(failure.error));
}

void RunParts()
{
    StopFailedParts();
    while (inbox.TryDequeue(out var message))
    {
        if (!handlers.TryGetValue(message.fields[0], out var handler) || !running.Contains(handler.part)) continue;
        try { handler.run(message.fields, clock.Elapsed.TotalSeconds - message.arrived); }
        catch (System.Exception error) { Fail(handler.part, error); }
        StopFailedParts();
    }
    for (int index = 0; index < tickers.Count; index++)
    {
        var ticker = tickers[index];
        try { ticker.run(); }
        catch (System.Exception error) { Fail(ticker.part, error); }
    }
    StopFailedParts();
}
