#include "viewer/screen.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/text.h"
#include "support/files.h"

// Last, for their macros.
#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>

namespace sunfield::test {

Child::Child(const std::string& command) {
    std::array<std::string, 3> words{"sh", "-c", command};
    std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) {
        throw std::runtime_error("could not start " + command);
    }
}

Child::~Child() {
    if (id_ > 0) {
        kill(id_, SIGTERM);
        wait();
    }
}

long Child::cpu_time() const {
    const std::string line = read_file(fmt::format("/proc/{}/stat", id_));
    const std::vector<std::string_view> fields = split(line, " ");
    return std::stol(std::string(fields.at(13))) + std::stol(std::string(fields.at(14)));
}

int Child::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool eventually(const std::function<bool()>& condition) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > end) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return true;
}

struct Desktop::Server {
    explicit Server(const std::string& command) : process(command) {}

    Child process;
    std::string name;
    Display* display = nullptr;

    [[nodiscard]] Atom atom(const char* text) const { return XInternAtom(display, text, False); }

    /// The window that has a title, and that title.
    [[nodiscard]] std::pair<Window, std::string> titled() const {
        Window unused = 0;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &children, &count);
        std::pair<Window, std::string> found;
        for (unsigned i = 0; i < count; ++i) {
            if (XTextProperty text{};
                XGetTextProperty(display, children[i], &text, atom("_NET_WM_NAME")) != 0) {
                found = {children[i], reinterpret_cast<const char*>(text.value)};
                XFree(text.value);
            }
        }
        XFree(children);
        return found;
    }

    void set_text(Window window, Atom property, Atom type, const std::string& text) const {
        XChangeProperty(display, window, property, type, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    }
};

Desktop::Desktop(const std::filesystem::path& folder, glm::ivec2 size, int dots_per_inch) {
    const std::filesystem::path number = folder / "display";
    server_ = std::make_unique<Server>(
        fmt::format("exec Xvfb -displayfd 3 -nolisten tcp -screen 0 {}x{}x24 3>'{}' 2>/dev/null", size.x,
                    size.y, number.string()));
    if (!eventually([&] { return std::filesystem::exists(number) && read_file(number).ends_with('\n'); })) {
        throw std::runtime_error("Xvfb did not start. Install the package xvfb.");
    }
    server_->name = ":" + std::string(trim(read_file(number)));
    server_->display = XOpenDisplay(server_->name.c_str());
    server_->set_text(DefaultRootWindow(server_->display), XA_RESOURCE_MANAGER, XA_STRING,
                      fmt::format("Xft.dpi: {}\n", dots_per_inch));
    XSync(server_->display, False);
}

Desktop::~Desktop() {
    XCloseDisplay(server_->display);
}

std::string Desktop::name() const {
    return server_->name;
}

void Desktop::move(glm::ivec2 pixel) {
    XTestFakeMotionEvent(server_->display, 0, pixel.x, pixel.y, 0);
    XSync(server_->display, False);
}

void Desktop::button(int number, bool is_down) {
    XTestFakeButtonEvent(server_->display, number, is_down ? True : False, 0);
    XSync(server_->display, False);
}

void Desktop::click(glm::ivec2 pixel, int number) {
    move(pixel);
    button(number, true);
    button(number, false);
}

void Desktop::press(const std::string& keys) {
    const std::vector<std::string_view> names = split(keys, "+");
    for (std::size_t i = 0; i < 2 * names.size(); ++i) {
        const std::string key(names[std::min(i, 2 * names.size() - 1 - i)]);
        XTestFakeKeyEvent(server_->display, XKeysymToKeycode(server_->display, XStringToKeysym(key.c_str())),
                          i < names.size() ? True : False, 0);
    }
    XSync(server_->display, False);
}

void Desktop::type(const std::string& letters) {
    for (const char letter : letters) {
        press(letter == '.' ? "period" : std::string(1, letter));
    }
}

// Version 5 of the XDND protocol.
void Desktop::drop(const std::filesystem::path& file) {
    Display* display = server_->display;
    const Window target = server_->titled().first;
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, server_->atom("XdndSelection"), source, CurrentTime);
    const auto tell = [&](const char* what, std::array<unsigned long, 4> data) {
        XEvent event{};
        event.xclient = {ClientMessage, 0, True, display, target, server_->atom(what), 32, {}};
        event.xclient.data.l[0] = static_cast<long>(source);
        std::copy(data.begin(), data.end(), &event.xclient.data.l[1]);
        XSendEvent(display, target, False, 0, &event);
    };
    tell("XdndEnter", {5U << 24U, server_->atom("text/uri-list")});
    tell("XdndPosition", {0, 100U << 16U | 100U, CurrentTime, server_->atom("XdndActionCopy")});
    tell("XdndDrop", {});
    XEvent event{};
    if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) == True; })) {
        throw std::runtime_error("the window did not take the drop.");
    }
    const XSelectionRequestEvent asked = event.xselectionrequest;
    server_->set_text(asked.requestor, asked.property, asked.target, "file://" + file.string() + "\r\n");
    event.xselection = {
        SelectionNotify, 0,         True, display, asked.requestor, asked.selection, asked.target,
        asked.property,  asked.time};
    XSendEvent(display, asked.requestor, False, 0, &event);
    XSync(display, False);
}

std::string Desktop::title() const {
    return server_->titled().second;
}

glm::ivec3 Desktop::color(glm::ivec2 pixel) const {
    XImage* image = XGetImage(server_->display, DefaultRootWindow(server_->display), pixel.x, pixel.y, 1, 1,
                              AllPlanes, ZPixmap);
    const unsigned long value = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return {value >> 16U & 0xFFU, value >> 8U & 0xFFU, value & 0xFFU};
}

}  // namespace sunfield::test
