// The desktop's file chooser, as GTK asks for it under Flatpak or KDE: the XDG portal on the session bus.
// It prints the title of each dialog, and chooses the path on the next line of its input.

#include <gio/gio.h>
#include <stdio.h>

#define METHOD(name) \
  "<method name='" name "'><arg type='s'/><arg type='s'/><arg type='a{sv}'/><arg type='o' direction='out'/></method>"

static const char *INTERFACE = "<node><interface name='org.freedesktop.portal.FileChooser'>" METHOD("OpenFile")
    METHOD("SaveFile") "<property name='version' type='u' access='read'/></interface></node>";

static void say(const char *line) {
  puts(line);
  fflush(stdout);
}

static void choose(GDBusConnection *bus, const char *sender, const char *object, const char *interface,
                   const char *method, GVariant *arguments, GDBusMethodInvocation *call, void *unused) {
  const char *title, *token;
  GVariant *options;
  g_variant_get(arguments, "(&s&s@a{sv})", NULL, &title, &options);
  g_variant_lookup(options, "handle_token", "&s", &token);
  char *request = g_strdup_printf("%s/request/%s/%s", object, g_strdelimit(g_strdup(sender + 1), ".", '_'), token);
  g_dbus_method_invocation_return_value(g_object_ref(call), g_variant_new("(o)", request));

  char path[4096];
  say(title);
  if (!fgets(path, sizeof path, stdin)) exit(0);
  char *uri = g_filename_to_uri(g_strchomp(path), NULL, NULL);
  g_dbus_connection_emit_signal(bus, sender, request, "org.freedesktop.portal.Request", "Response",
                                g_variant_new_parsed("(uint32 0, {'uris': <[%s]>})", uri), NULL);
}

// Folders can be chosen from version 3 on.
static GVariant *version(GDBusConnection *bus, const char *sender, const char *object, const char *interface,
                         const char *property, GError **error, void *unused) {
  return g_variant_new_uint32(3);
}

static void ready(GDBusConnection *bus, const char *name, void *unused) { say("ready"); }

int main(void) {
  static const GDBusInterfaceVTable handlers = {choose, version};
  GDBusConnection *bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
  GDBusInterfaceInfo *chooser = g_dbus_node_info_new_for_xml(INTERFACE, NULL)->interfaces[0];
  g_dbus_connection_register_object(bus, "/org/freedesktop/portal/desktop", chooser, &handlers, NULL, NULL, NULL);
  g_bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", 0, ready, NULL, NULL, NULL);
  g_main_loop_run(g_main_loop_new(NULL, FALSE));
}
