#pragma once

#include <stdexcept>

namespace sunfield {

/// Thrown when work cannot be done, such as with no OpenGL driver or a full disk. The message is written for
/// the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown for a file, setting or argument that the user has to change. The message names the cause and the
/// remedy.
class InputError : public Error {
public:
    using Error::Error;
};

/// Thrown when work is cancelled: see `Project::cancel_with`.
class Cancelled : public Error {
public:
    Cancelled() : Error("the work was cancelled.") {}
};

}  // namespace sunfield
