#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sunfield {

/// An element of XML. Names have no prefix, since published files often fail to declare theirs.
struct XmlElement {
    std::string name;
    std::vector<std::pair<std::string, std::string>> attributes{};
    std::string text{};
    std::vector<XmlElement> children{};

    /// Returns an attribute's value, or an empty text.
    [[nodiscard]] std::string_view attribute(std::string_view wanted) const;

    /// Returns the nearest element of that name at or below this one, or an empty element.
    [[nodiscard]] const XmlElement& find(std::string_view wanted) const;

    /// Returns the elements of that name at or below this one, but for those inside one another.
    [[nodiscard]] std::vector<const XmlElement*> find_all(std::string_view wanted) const;

    /// Returns the trimmed text of `find(wanted)`.
    [[nodiscard]] std::string_view text_of(std::string_view wanted) const;
};

/// Calls `take` with each child of the root of an XML file, and holds only that one in memory. Elements whose
/// names are among the words of `skipped` are left out. `path` may be a virtual path of GDAL's, and `file` is
/// its name in messages. Throws InputError for a damaged file.
void read_xml_members(const std::string& path, const std::string& file, std::string_view skipped,
                      const std::function<void(const XmlElement&)>& take);

}  // namespace sunfield
