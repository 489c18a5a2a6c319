#pragma once

#include "viewer/viewer_state.h"

namespace sunfield {

/// One line of a list of places.
struct ListedPlace {
    std::string id;  ///< The value for `go_to`.
    std::string name;
    std::string detail;
};

struct PlaceList {
    std::string title;
    std::vector<ListedPlace> places;
};

/// Returns the buildings, open spaces and named windows whose name, address or id has all the words of
/// `search`, the best first. With no words, it returns the named views, and what fails or stands out in the
/// study. A list with no places has a title that says so.
[[nodiscard]] std::vector<PlaceList> find_places(const ViewerState& viewer_state, std::string_view search);

/// Flies to a place of those lists, and shows its card. Throws InputError if there is no such place.
void go_to(ViewerState& viewer_state, const std::string& id);

}  // namespace sunfield
