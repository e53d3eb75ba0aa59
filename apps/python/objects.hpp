#pragma once

// The build defines Py_LIMITED_API, so one module serves every Python from that release on.
#include <Python.h>

#include <concepts>
#include <exception>
#include <memory>
#include <ranges>
#include <string_view>

namespace battlecalc::python {

/// Python has an exception set, which is passed on to it.
struct Raised : std::exception {};

struct Release {
  void operator()(PyObject* object) const { Py_DecRef(object); }
};

using Object = std::unique_ptr<PyObject, Release>;

/// Takes the new reference that a function of Python's gave. Throws Raised for null.
inline Object owned(PyObject* object) {
  if (!object) throw Raised{};
  return Object(object);
}

inline Object none() { return owned(Py_BuildValue("")); }

/// A path may hold bytes that are no UTF-8, and so then may a message.
inline Object as_text(std::string_view text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

inline Object as_bytes(std::string_view bytes) {
  return owned(PyBytes_FromStringAndSize(bytes.data(), static_cast<Py_ssize_t>(bytes.size())));
}

inline Object attribute(const char* module, const char* name) {
  return owned(PyObject_GetAttrString(owned(PyImport_ImportModule(module)).get(), name));
}

template <class Range, std::invocable<std::ranges::range_reference_t<const Range>> Convert>
Object as_list(const Range& items, const Convert& convert) {
  Object list = owned(PyList_New(0));
  for (const auto& item : items) {
    if (PyList_Append(list.get(), convert(item).get()) != 0) throw Raised{};
  }
  return list;
}

inline void set_item(const Object& dict, const Object& key, const Object& value) {
  if (PyDict_SetItem(dict.get(), key.get(), value.get()) != 0) throw Raised{};
}

}  // namespace battlecalc::python
