// The connection to the panel. wire.py describes a message, and holds the same limits.
const int LongestIncoming = 16 * 1024, MostWaiting = 1024, MostUnsentBytes = 8 << 20, SilenceMilliseconds = 5000;
const int LongestText = 1 << 20, LongestPayload = 16 << 20;
var socket = new System.Net.Sockets.TcpClient { NoDelay = true };
// Each tick looks at this. Under Mono, a socket's own ReceiveTimeout may never run out.
long heardAt = 0;
bool PanelIsSilent() => clock.ElapsedMilliseconds - System.Threading.Interlocked.Read(ref heardAt) > SilenceMilliseconds;
var inbox = new System.Collections.Concurrent.ConcurrentQueue<(string[] fields, double arrived)>();
var outbox = new System.Collections.Generic.Queue<(byte[] head, byte[] payload)>();
(byte[] head, byte[] payload) newestFrame = default;
int unsentBytes = 0;

byte[] Head(object[] fields, int payloadLength)
{
    var escaped = System.Array.ConvertAll(fields, field =>
        System.Convert.ToString(field, plain).Replace("\\", "\\\\").Replace("\t", "\\t"));
    var text = System.Text.Encoding.UTF8.GetBytes(string.Join("\t", escaped));
    // This stops the part that sent it. The panel would hang up on them all.
    if (text.Length > LongestText || payloadLength > LongestPayload)
        throw new System.IO.InvalidDataException("A message is too long to send.");
    var head = new byte[8 + text.Length];
    System.BitConverter.GetBytes(text.Length).CopyTo(head, 0);
    System.BitConverter.GetBytes(payloadLength).CopyTo(head, 4);
    text.CopyTo(head, 8);
    return head;
}

// From any thread. False when the panel is too far behind to take it.
bool Send(params object[] fields)
{
    var head = Head(fields, 0);
    lock (outbox)
    {
        if (unsentBytes + head.Length > MostUnsentBytes) return false;
        unsentBytes += head.Length;
        outbox.Enqueue((head, null));
        System.Threading.Monitor.Pulse(outbox);
        return true;
    }
}

// From any thread. It takes the place of a frame that has not gone yet.
void SendFrame(object[] fields, byte[] picture)
{
    var head = Head(fields, picture.Length);
    lock (outbox)
    {
        newestFrame = (head, picture);
        System.Threading.Monitor.Pulse(outbox);
    }
}

void WriteUntilStopped(System.IO.Stream stream)
{
    while (true)
    {
        (byte[] head, byte[] payload) message;
        lock (outbox)
        {
            while (outbox.Count == 0 && newestFrame.head == null && !stopping.IsSet) System.Threading.Monitor.Wait(outbox);
            if (outbox.Count > 0)
            {
                message = outbox.Dequeue();
                unsentBytes -= message.head.Length;
            }
            else if (stopping.IsSet) break;
            else (message, newestFrame) = (newestFrame, default);
        }
        stream.Write(message.head, 0, message.head.Length);
        if (message.payload != null) stream.Write(message.payload, 0, message.payload.Length);
    }
    // The panel hangs up in return. Closing first could reset the connection, and lose the last messages.
    socket.Client.Shutdown(System.Net.Sockets.SocketShutdown.Send);
}

void ReadUntilClosed(System.IO.Stream stream)
{
    var reader = new System.IO.BinaryReader(stream);
    while (true)
    {
        int length = reader.ReadInt32();
        if (length < 1 || length > LongestIncoming || reader.ReadInt32() != 0 || inbox.Count >= MostWaiting)
            throw new System.IO.InvalidDataException("the panel sent too much");
        var text = reader.ReadBytes(length);
        if (text.Length < length) throw new System.IO.EndOfStreamException();
        var fields = System.Array.ConvertAll(System.Text.Encoding.UTF8.GetString(text).Split('\t'), field =>
            System.Text.RegularExpressions.Regex.Replace(field, @"\\(.)", pair => pair.Value == @"\t" ? "\t" : pair.Groups[1].Value));
        System.Threading.Interlocked.Exchange(ref heardAt, clock.ElapsedMilliseconds);
        if (fields[0] == "ping")
        {
            Send("pong");
            continue;
        }
        inbox.Enqueue((fields, clock.Elapsed.TotalSeconds));
        if (!stopping.IsSet) wakeEditor();
    }
}

// The port and the token come in a file, so that the text of this snippet never changes.
void Connect()
{
    var file = System.IO.Path.Combine(UnityEngine.Application.dataPath, "..", "Temp", "webpanel-streamer");
    var address = System.IO.File.ReadAllText(file).Split(' ');
    System.IO.File.Delete(file);
    Send("hello", 1, address[1]);
    StartThread("reading", () =>
    {
        socket.Connect(System.Net.IPAddress.Loopback, int.Parse(address[0], plain));
        var stream = socket.GetStream();
        StartThread("writing", () => WriteUntilStopped(stream));
        ReadUntilClosed(stream);
    });
}
