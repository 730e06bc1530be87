namespace Balance
{
    // An exported file that is read again when it changes. Call Poll in each frame.
    public sealed class LiveFile<T>
    {
        readonly string path;
        readonly global::System.Func<string, T> parse;
        readonly global::System.Diagnostics.Stopwatch sinceLook = global::System.Diagnostics.Stopwatch.StartNew();
        global::System.DateTime written;

        public T Value { get; private set; }

        // In Unity, parse is JsonUtility.FromJson<T>.
        public LiveFile(string path, global::System.Func<string, T> parse)
        {
            this.path = path;
            this.parse = parse;
            Read();
        }

        // Whether Value is new. It looks at the file five times a second.
        public bool Poll()
        {
            if (sinceLook.ElapsedMilliseconds < 200) return false;
            sinceLook.Restart();
            try
            {
                return Read();
            }
            catch (global::System.IO.IOException)
            {
                // The file is being replaced.
                return false;
            }
        }

        bool Read()
        {
            var time = global::System.IO.File.GetLastWriteTimeUtc(path);
            if (time == written) return false;
            if (Value != null && !global::System.IO.File.Exists(path))
            {
                written = time;
                throw new global::System.InvalidOperationException(path + " is gone. Build the game again.");
            }
            string text = global::System.IO.File.ReadAllText(path);
            written = time;
            // JsonUtility would give 0 for a column that the file no longer has.
            var rows = typeof(T).GetField("items");
            var row = rows == null ? null : rows.FieldType.GetElementType();
            bool isTable = row != null && row.Namespace == "Balance" && row.IsClass;
            if (!isTable || text.IndexOf('{') != text.LastIndexOf('{'))
                foreach (var field in (isTable ? row : typeof(T)).GetFields())
                    if (!text.Contains("\"" + field.Name + "\":"))
                        throw new global::System.InvalidOperationException(path + " has no " + field.Name + " any more. Build the game again.");
            Value = parse(text);
            return true;
        }
    }
}
