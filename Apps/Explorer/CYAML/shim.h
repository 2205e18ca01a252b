#pragma once

#if !__has_include(<yaml.h>)
#error "The explorer needs the libyaml headers. Install libyaml-dev, or libyaml with Homebrew."
#endif

#include <yaml.h>
