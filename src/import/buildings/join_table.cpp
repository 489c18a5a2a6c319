#include "import/buildings/join_table.h"

#include <algorithm>
#include <unordered_map>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "import/buildings/height_fields.h"
#include "import/vector/csv.h"
#include "import/vector/encoding.h"
#include "site/attribute_query.h"

namespace sunfield {
namespace {

using Row = std::vector<std::string>;

/// Returns the column of the first name in `wanted` that the header has, or the header's size if it has none.
std::size_t key_column(const Row& names, const std::vector<std::string>& wanted) {
    for (const std::string& name : wanted) {
        const auto found =
            std::ranges::find(names, lower(name), [](const std::string& cell) { return lower(trim(cell)); });
        if (found != names.end()) {
            return found - names.begin();
        }
    }
    return names.size();
}

/// Refuses a semicolon-separated table with ambiguous numbers. In such a table, 1.250 most likely means 1250.
void require_plain_numbers(const Table& table, std::size_t key, const std::string& file) {
    for (std::size_t column = 0; column < table.names.size() && table.separator == ';'; ++column) {
        std::string example;
        bool is_settled = column == key;
        for (const Row& row : table.rows) {
            const std::string_view cell = trim(row[column]);
            const std::size_t point = cell.find('.');
            const bool is_grouped =
                point <= 3 && point + 4 == cell.size() && !cell.starts_with('0') && parse_number(cell);
            example = is_grouped ? cell : example;
            is_settled = is_settled || (!is_grouped && cell.find_first_of(".,") != std::string::npos);
        }
        if (!is_settled && !example.empty()) {
            refuse(
                "{}: {} has values such as {}, where the point could mark thousands or decimals. Save it "
                "without thousands separators, or with commas between the cells.",
                file, in_quotes(table.names[column]), example);
        }
    }
}

void require_utf8(const Table& table, const std::string& file) {
    const auto is_sound = [](const Row& row) { return std::ranges::all_of(row, is_utf8); };
    if (!is_sound(table.names) || !std::ranges::all_of(table.rows, is_sound)) {
        refuse_unknown_encoding(file);
    }
}

std::unordered_map<std::string, const Row*> index_rows(const Table& table, std::size_t key,
                                                       const std::string& file) {
    std::unordered_map<std::string, const Row*> rows;
    for (const Row& row : table.rows) {
        if (!trim(row[key]).empty() && *rows.try_emplace(id_key(row[key]), &row).first->second != row) {
            refuse("{}: the id {} has two rows that differ. Keep one of them.", file, in_quotes(row[key]));
        }
    }
    return rows;
}

/// Gives a building a new row of attributes, which merges its old one with a row of the table. `keys` holds
/// the `field_key` of each of the table's columns, and `key` is the column of ids.
void extend_row(const Table& table, const Row& keys, std::size_t key, const Row& row, Building& building,
                AttributeTable& attributes) {
    std::vector<Attribute> all;
    for (const AttributeTable::Entry& entry : attributes.row(building.row)) {
        const std::string& name = attributes.names()[entry.name];
        const std::size_t rival = key_column(table.names, {name});
        if (rival == table.names.size() || rival == key) {
            // A field that the table only spells differently keeps its name, and takes the table's value.
            const std::size_t alike = std::ranges::find(keys, field_key(name)) - keys.begin();
            const bool is_replaced = alike < keys.size() && alike != key && !keys[alike].empty();
            all.push_back({name, std::string(is_replaced ? trim(row[alike]) : attributes.value(entry))});
        }
    }
    for (std::size_t column = 0; column < row.size(); ++column) {
        all.push_back(
            {column == key ? "" : std::string(trim(table.names[column])), std::string(trim(row[column]))});
    }
    for (const Attribute& attribute : all) {
        attributes.add(attribute.name, attribute.value);
    }
    building.row = attributes.commit_row();
}

/// Warns that a column of heights has no effect, since heights are settled before tables are joined. If all
/// heights are known, a column of storeys is assumed to be meant for a style.
void warn_of_heights(const Table& table, const Site& site, const std::string& file, Summary& summary) {
    const bool are_guessed = std::ranges::any_of(site.buildings, &Building::height_is_guess);
    const auto column = std::ranges::find_if(table.names, [&](const std::string& name) {
        const FieldMeaning meaning = meaning_of_field(name);
        return meaning.kind == FieldMeaning::Kind::top && (are_guessed || meaning.unit != HeightUnit::levels);
    });
    if (column != table.names.end()) {
        summary.warnings.push_back(
            fmt::format("{}: its column {} does not set the heights of the buildings. For that, it has to be "
                        "a field of the "
                        "footprints' own file.",
                        file, in_quotes(*column)));
    }
}

}  // namespace

void join_table(const Input& input, const std::string& id_field, Site& site, Summary& summary) {
    const std::string file = input.path.string();
    require_file(input.path);
    const GdalScope gdal;
    std::vector<std::string> fields = id_fields(site, id_field);
    std::vector<std::string> wanted = fields;
    wanted.insert(wanted.end(), {"id", "index"});
    wanted = input.id_field.empty() ? wanted : std::vector{input.id_field};
    const Utf8File text(gdal_path(input.path), input);
    if (!text.warning().empty()) {
        summary.warnings.push_back(text.warning());
    }
    const Table table = read_table(text.path(), file, [&](const Row& names) {
        return names.size() > 1 && key_column(names, wanted) < names.size();
    });
    if (table.names.empty()) {
        // The column of ids may be there, with an accent in its name.
        require_utf8(read_table(text.path(), file, [](const Row& names) { return names.size() > 1; }), file);
        refuse(
            "{}: a table must be CSV, with a column of ids named {} and at least one other. Name "
            "another column with id_field for this input in a site file.",
            file, in_quotes(wanted.front()));
    }
    const std::size_t key = key_column(table.names, wanted);
    require_utf8(table, file);
    require_plain_numbers(table, key, file);
    // A column that is named after one of the buildings' fields means that field.
    const std::string name = lower(trim(table.names[key]));
    if (id_field.empty() && !name.starts_with("osm_") &&
        (name == "index" || has_field(site.attributes.names(), name))) {
        fields = {name};
    }

    const auto rows = index_rows(table, key, file);
    auto unused = rows;
    const bool has_roof_heights = std::ranges::any_of(table.names, [](const std::string& column) {
        return meaning_of_field(column).kind == FieldMeaning::Kind::roof;
    });
    Row keys(table.names.size());
    std::ranges::transform(table.names, keys.begin(), field_key);
    const Column ids = ids_of(site, fields);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const auto found = rows.find(id_key(ids[i])); found != rows.end()) {
            extend_row(table, keys, key, *found->second, site.buildings[i], site.attributes);
            // Resetting the roof's height makes it be read again from the new fields.
            site.buildings[i].roof.height_m = has_roof_heights ? 0 : site.buildings[i].roof.height_m;
            unused.erase(found->first);
        }
    }
    if (unused.size() == rows.size()) {
        refuse(
            "{}: none of its ids is a building's {}, such as {}. Name the buildings' field with "
            "style.id_field.",
            file, in_quotes(fields.front()), in_quotes(ids.empty() ? "" : ids.front()));
    }
    warn_of_heights(table, site, file, summary);
    if (!unused.empty()) {
        const Row& first =
            *std::ranges::min_element(unused, {}, [](const auto& entry) { return entry.second; })->second;
        summary.warnings.push_back(fmt::format("{}: {} with an id that no building has, such as {}.", file,
                                               counted(unused.size(), "row"), in_quotes(first[key])));
    }
}

}  // namespace sunfield
