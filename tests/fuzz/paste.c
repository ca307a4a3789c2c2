/* Parts a text into its reports and reads each, as `batch` does. With no pairing, it runs many
 * times as fast as the target for tables. */
#include <stdlib.h>

#include "harness.h"
#include "read/read.h"

typedef struct {
    const char *bytes;
    size_t length;
    const char *events;
} Piece;

static void piece_read(Scope *scope, void *context)
{
    const Piece *piece = context;
    Source *source = source_from_memory(scope, "paste", piece->bytes, piece->length);
    Profiles profiles = read_profiles(scope, source, (ReadOptions){.events = piece->events});
    for (size_t i = 0; i < profiles.count; i++) {
        for (size_t j = 0; j < profiles.items[i]->event_count; j++) {
            const Profile *event = &profiles.items[i][j];
            int64_t sum = 0;
            for (size_t row = 0; row < event->rows.count; row++)
                sum += event->rows.items[row].cost;
            if (sum != event->listed || event->rows.count != profiles.items[i]->rows.count)
                abort();
        }
    }
}

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    const char *events = size % 4 ? NULL : "Dr,Ir - 2 * Dr";
    scope_try(scope_child(scope), piece_read, &(Piece){bytes, size, events});
    read_sniff(source_from_memory(scope, "paste", bytes, size));
    Excerpts places = read_report_places(scope, source_from_memory(scope, "paste", bytes, size));
    for (size_t i = 0; i < places.count; i++) {
        const Excerpt *place = &places.items[i];
        /* No line may be lost between two reports. */
        if (place->start != (i ? place[-1].end : 0) || place->end <= place->start)
            abort();
        Piece piece = {bytes + place->start, (size_t)(place->end - place->start), events};
        scope_try(scope_child(scope), piece_read, &piece);
    }
    if (places.count && places.items[places.count - 1].end < (int64_t)size)
        abort();
}
