// Answers the panel with the survey, whose files come before this one. targets.py lists the messages.
const int Room = 100000;
// A survey takes a tenth of the time between two ticks, within these bounds, so that the game keeps its frame rate.
const double ShortestSlice = 0.0005, LongestSlice = 0.01;
var sinceTick = System.Diagnostics.Stopwatch.StartNew();
// Those who ask during a survey get the next one, since they may have changed the game meanwhile.
var asking = new System.Collections.Generic.List<string>();
string[] served = null;
System.Collections.Generic.IEnumerator<string> underWay = null;

void SurveyALittle()
{
    double slice = System.Math.Max(ShortestSlice, System.Math.Min(sinceTick.Elapsed.TotalSeconds / 10, LongestSlice));
    sinceTick.Restart();
    if (underWay == null && asking.Count > 0)
    {
        (underWay, served) = (Survey(Room, null).GetEnumerator(), asking.ToArray());
        asking.Clear();
    }
    while (underWay != null && underWay.MoveNext())
    {
        if (underWay.Current != null)
        {
            foreach (var id in served) Send("answer", id, underWay.Current);
            underWay = null;
        }
        if (sinceTick.Elapsed.TotalSeconds >= slice) break;
    }
}

void Start()
{
    On("survey", (fields, waited) => asking.Add(fields[1]));
    // At once, so that it sees the game as it is before a click that follows it.
    On("probe", (fields, waited) =>
        Send("answer", fields[1], AllAtOnce(Survey(Room, (double.Parse(fields[2], plain), double.Parse(fields[3], plain))))));
    EveryTick(SurveyALittle);
}
