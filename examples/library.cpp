// Draws a site in the morning and in the evening, and measures its hours of sun, reading it only once.
#include <sunfield/sunfield.h>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "Usage: library_example FOOTPRINTS\n";
        return 2;
    }
    try {
        sunfield::Project project;
        project.add(argv[1]);
        std::cout << project.summary().buildings.count << " buildings\n";
        project.set("picture.size", "1280x720");
        project.set("sun.time", "2026-06-21T08:00");
        project.render("morning.png");
        project.set("sun.time", "2026-06-21T18:00");
        project.render("evening.png");
        project.set("study.dates", "2026-03-21");
        project.study({.kind = "sun-hours", .outputs = {"hours.tif"}});
    } catch (const sunfield::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
