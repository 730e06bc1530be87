// A window from which the file in the argument can be dragged, as from a file manager.

#include <gtk/gtk.h>

static void give(GtkWidget *widget, GdkDragContext *drag, GtkSelectionData *data, guint info, guint time, char *path) {
  char *uris[] = {g_filename_to_uri(path, NULL, NULL), NULL};
  gtk_selection_data_set_uris(data, uris);
}

int main(int count, char **arguments) {
  gtk_init(&count, &arguments);
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_title(GTK_WINDOW(window), "Drag source");
  gtk_window_move(GTK_WINDOW(window), 1400, 200);
  gtk_drag_source_set(window, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_source_add_uri_targets(window);
  g_signal_connect(window, "drag-data-get", G_CALLBACK(give), arguments[1]);
  gtk_widget_show_all(window);
  gtk_main();
}
