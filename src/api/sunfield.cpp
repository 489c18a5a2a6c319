#include "sunfield/sunfield.h"

#include "core/output_file.h"
#include "settings/reference.h"

namespace sunfield {

std::string_view version() {
    return SUNFIELD_VERSION;
}

std::string settings_reference() {
    return reference_page();
}

void discard_unfinished_output() noexcept {
    remove_partial_file();
}

}  // namespace sunfield
