#include "viewer/places.h"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <cwctype>
#include <functional>
#include <map>
#include <set>

#include "core/fail.h"

namespace sunfield {

namespace {

constexpr std::size_t most_found = 40;

/// Returns the plain letter for an accented one of Latin-1 or Latin Extended-A, in lower case.
wchar_t without_accent(wchar_t letter) {
    constexpr wchar_t first = 0xE0;
    constexpr std::string_view plain =
        "aaaaaa-ceeeeiiii-nooooo-ouuuuy-y"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii--jjkk-llllllllllnnnnnn---oooooo--"
        "rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz";
    const char found = letter >= first && letter - first < std::ssize(plain) ? plain[letter - first] : '-';
    return found == '-' ? letter : static_cast<wchar_t>(static_cast<unsigned char>(found));
}

/// Tells whether `text` has `word`. A number must not be part of a longer one, so 16 does not find 3164.
bool has_word(const std::wstring& text, const std::wstring& word) {
    const auto is_digit = [](wchar_t letter) { return letter >= L'0' && letter <= L'9'; };
    const bool is_number = !word.empty() && std::ranges::all_of(word, is_digit);
    for (std::size_t at = text.find(word); at != std::wstring::npos; at = text.find(word, at + 1)) {
        if (!is_number || (!is_digit(text[at - 1]) && !is_digit(text[at + word.size()]))) {
            return true;
        }
    }
    return false;
}

/// Returns UTF-8 text in lower case and without accents, in any script and whatever the program's locale.
std::wstring folded(const std::string& text) {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t earlier = uselocale(utf8);
    std::wstring letters(text.size(), L' ');
    const char* rest = text.c_str();
    std::mbstate_t state{};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): it is safe with a state of our own.
    letters.resize(std::min(std::mbsrtowcs(letters.data(), &rest, letters.size(), &state), letters.size()));
    std::ranges::transform(letters, letters.begin(), [](wchar_t letter) {
        return without_accent(static_cast<wchar_t>(std::towlower(letter)));
    });
    uselocale(earlier);
    return letters;
}

std::string detail_of(const std::string& aliases) {
    const std::vector<std::string_view> parts = split(aliases, "\n");
    return std::string(parts.front()) +
           (parts.size() < 2 ? "" : fmt::format("{}id {}", parts.front().empty() ? "" : ", ", parts.back()));
}

/// Keeps the best matches of a search.
class Search {
public:
    explicit Search(std::string_view text) : whole_(folded(std::string(text))) {
        for (const std::string_view word : split(text, " ,")) {
            words_.push_back(folded(std::string(word)));
        }
    }

    /// Considers a place. `aliases` are its other names, on lines of their own.
    void offer(const std::string& name, const std::string& aliases, const std::function<std::string()>& id,
               const std::string& whereabouts = "") {
        const std::wstring text = L"\n" + folded(name + "\n" + aliases) + L"\n";
        const auto has = [&](const std::wstring& part) { return text.find(part) != std::wstring::npos; };
        if (!std::ranges::all_of(words_, [&](const std::wstring& word) { return has_word(text, word); })) {
            return;
        }
        const int rank = has(L"\n" + whole_ + L"\n") ? 0 : has(L"\n" + whole_) ? 1 : has(whole_) ? 2 : 3;
        found_.emplace(std::tuple(rank, name.size(), name),
                       ListedPlace{id(), name, whereabouts + detail_of(aliases)});
        if (++count_ > most_found) {
            found_.erase(std::prev(found_.end()));
        }
    }

    [[nodiscard]] PlaceList list(std::string_view text) const {
        PlaceList list{count_ == 0
                           ? fmt::format("Nothing here has {} in its name, address or id.", in_quotes(text))
                       : count_ > most_found ? fmt::format("The first {} of {}", most_found, grouped(count_))
                                             : counted(count_, "place"),
                       {}};
        for (const auto& [rank, place] : found_) {
            list.places.push_back(place);
        }
        return list;
    }

private:
    std::wstring whole_;
    std::vector<std::wstring> words_;
    std::multimap<std::tuple<int, std::size_t, std::string>, ListedPlace> found_;
    std::size_t count_ = 0;
};

/// Calls `visit` with each row of the study's tables, and a function that gives its id.
void for_each_row(const ViewerState& viewer_state, const auto& visit) {
    const BundledRun* run = viewer_state.chosen().run;
    for (std::size_t table = 0; run != nullptr && table < run->tables.size(); ++table) {
        for (std::size_t row = 0; row < run->tables[table].rows.size(); ++row) {
            visit(run->tables[table].rows[row], [=] { return fmt::format("row {} {}", table, row); });
        }
    }
}

PlaceList search_for(const ViewerState& viewer_state, std::string_view text) {
    const BundledSite& site = viewer_state.site();
    Search search(text);
    for (std::size_t i = 0; i < site.names.size(); ++i) {
        if (!std::binary_search(site.absent.begin(), site.absent.end(), i)) {
            search.offer(site.names[i], i < site.aliases.size() ? site.aliases[i] : "",
                         [=] { return fmt::format("building {}", i); });
        }
    }
    std::set<std::pair<std::string_view, std::optional<BuildingKey>>> seen;
    for_each_row(viewer_state, [&](const BundledRow& row, const auto& id) {
        if (!row.bounds.empty() && seen.emplace(row.name, row.building).second) {
            // A window is told from others of its name by its building, whose own name must not find it.
            const std::optional<std::size_t> building =
                row.building ? site.index_of(*row.building) : std::nullopt;
            search.offer(row.name, "", id, building ? site.names[*building] : "");
        }
    });
    return search.list(text);
}

/// Returns the option and the rule of a run, as far as the viewer has others to tell them from.
std::string label_of(const ViewerState& viewer_state, const BundledRun& run) {
    std::vector<std::string> parts{
        viewer_state.bundle().options.size() > 2 || viewer_state.chosen().is_borrowed() ? run.option : "",
        run.rule};
    std::erase(parts, "");
    return join(parts);
}

PlaceList listed_rows(const ViewerState& viewer_state, const BundledRun& run) {
    const std::string label = label_of(viewer_state, run);
    PlaceList list{run.list_title + (label.empty() ? "" : ": " + label), {}};
    for_each_row(viewer_state, [&](const BundledRow& row, const auto& id) {
        if (!row.summary.empty()) {
            list.places.push_back({id(), row.name, row.summary});
        }
    });
    list.title += list.places.empty() ? " (nothing)" : fmt::format(" ({})", list.places.size());
    return list;
}

/// Lists the other options and rules under which something fails, so that a clean list does not mislead.
PlaceList other_failures(const ViewerState& viewer_state) {
    const std::vector<BundledRun>& runs = viewer_state.bundle().runs;
    PlaceList list{"Failures under other options or rules", {}};
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (&runs[i] != viewer_state.chosen().run && runs[i].failures > 0) {
            list.places.push_back(
                {fmt::format("run {}", i), label_of(viewer_state, runs[i]),
                 counted(runs[i].failures, "place") + (runs[i].failures == 1 ? " fails." : " fail.")});
        }
    }
    return list;
}

void go_to_building(ViewerState& viewer_state, std::size_t building, glm::dvec2 facing) {
    viewer_state.select(building);
    if (const Box3 box = building_bounds(viewer_state.scene(), building); !box.empty()) {
        viewer_state.fly_to(box, facing);
    }
}

void go_to_row(ViewerState& viewer_state, const BundledRow& row) {
    // The existing site has none of a proposal's buildings.
    if (viewer_state.chosen().is_borrowed() && row.building >= proposed_key) {
        StudyChoice choice = viewer_state.choice();
        choice.option = viewer_state.chosen().run->option;
        viewer_state.choose(choice);
    }
    const std::optional<std::size_t> building =
        row.building ? viewer_state.site().index_of(*row.building) : std::nullopt;
    if (row.bounds.empty()) {
        if (building) {
            go_to_building(viewer_state, *building, row.facing);
        }
        return;
    }
    viewer_state.select(building);
    viewer_state.fly_to(row.bounds, row.facing);
    if (row.outline.empty()) {
        viewer_state.probe_at(row.bounds.centre(),
                              row.facing == glm::vec2(0) ? glm::dvec3(0, 0, 1) : glm::dvec3(row.facing, 0));
    } else {
        const glm::dvec2 inside = interior_point(row.outline);
        viewer_state.probe_at({inside, viewer_state.scene().land.terrain.z(inside)}, {0, 0, 1});
    }
}

}  // namespace

std::vector<PlaceList> find_places(const ViewerState& viewer_state, std::string_view search) {
    if (!trim(search).empty()) {
        return {search_for(viewer_state, trim(search))};
    }
    std::vector<PlaceList> lists;
    if (const std::vector<BundledView>& views = viewer_state.bundle().views; !views.empty()) {
        lists.push_back({"Views", {}});
        for (std::size_t i = 0; i < views.size(); ++i) {
            lists.back().places.push_back({fmt::format("view {}", i), views[i].name, ""});
        }
    }
    if (const BundledRun* run = viewer_state.chosen().run; run != nullptr && !run->list_title.empty()) {
        lists.push_back(listed_rows(viewer_state, *run));
    }
    if (PlaceList others = other_failures(viewer_state); !others.places.empty()) {
        lists.push_back(std::move(others));
    }
    return lists;
}

void go_to(ViewerState& viewer_state, const std::string& id) {
    const std::vector<std::string_view> words = split(id, " ");
    const auto index = [&](std::size_t word, std::size_t count) {
        const double number = word < words.size() ? parse_number(words[word]).value_or(-1) : -1;
        if (number < 0 || number >= static_cast<double>(count)) {
            refuse("there is no such place.");
        }
        return static_cast<std::size_t>(number);
    };
    viewer_state.use(Tool::select);
    const BundledRun* run = viewer_state.chosen().run;
    if (words.front() == "view") {
        viewer_state.show_view(viewer_state.bundle().views[index(1, viewer_state.bundle().views.size())]);
    } else if (words.front() == "run") {
        const BundledRun& other = viewer_state.bundle().runs[index(1, viewer_state.bundle().runs.size())];
        viewer_state.choose({other.option, other.option, other.rule, ""});
    } else if (words.front() == "row" && run != nullptr) {
        const BundledTable& table = run->tables[index(1, run->tables.size())];
        go_to_row(viewer_state, table.rows[index(2, table.rows.size())]);
    } else {
        go_to_building(viewer_state, index(1, viewer_state.site().names.size()), {0, 0});
    }
}

}  // namespace sunfield
