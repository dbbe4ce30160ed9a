// The process of a stand-in Editor. It reads orders, and runs game/MainLoop.cs in one domain after another.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;

// Lives in the first domain, which is never unloaded.
public class Mailbox : MarshalByRefObject
{
    readonly Queue<string> orders = new Queue<string>();
    bool isWoken;

    public override object InitializeLifetimeService() => null;
    public void Put(string order) { lock (orders) { orders.Enqueue(order); Monitor.Pulse(orders); } }
    public void Wake() { lock (orders) { isWoken = true; Monitor.Pulse(orders); } }

    // An order, or "" when woken, or null when the time is up.
    public string Take(int milliseconds)
    {
        lock (orders)
        {
            if (orders.Count == 0 && !isWoken) Monitor.Wait(orders, milliseconds);
            if (orders.Count > 0) return orders.Dequeue();
            if (!isWoken) return null;
            isWoken = false;
            return "";
        }
    }
}

public class Domain : MarshalByRefObject
{
    public Dictionary<string, string> Run(Mailbox mailbox, Dictionary<string, string> kept)
    {
        var loaded = kept["assemblies"].Split('\n').Select(Assembly.LoadFrom).ToList();
        AppDomain.CurrentDomain.AssemblyResolve += (sender, wanted) =>
            loaded.Find(assembly => assembly.GetName().Name == new AssemblyName(wanted.Name).Name);
        var arguments = new object[] { loaded, kept, (Func<int, string>)mailbox.Take, (Action)mailbox.Wake };
        return (bool)loaded.Last().GetType("MainLoop").GetMethod("Run").Invoke(null, arguments) ? kept : null;
    }
}

static class Host
{
    static void Main(string[] assemblies)
    {
        var mailbox = new Mailbox();
        new Thread(() =>
        {
            for (string line; (line = Console.ReadLine()) != null;) mailbox.Put(line);
            Environment.Exit(0);
        }) { IsBackground = true }.Start();

        var kept = new Dictionary<string, string> { ["assemblies"] = string.Join("\n", assemblies) };
        while (kept != null)
        {
            var domain = AppDomain.CreateDomain("Unity Child Domain");
            kept = ((Domain)domain.CreateInstanceFromAndUnwrap(typeof(Domain).Assembly.Location, "Domain")).Run(mailbox, kept);
            AppDomain.Unload(domain);
        }
    }
}
