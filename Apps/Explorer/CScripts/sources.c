#include "scripts.h"

#include <stddef.h>
#include <string.h>

#pragma clang diagnostic ignored "-Wc23-extensions"

static const struct {
    const char *name;
    const unsigned char *source;
} files[] = {
    {"buffer.js", (const unsigned char[]){
#embed "js/buffer.js" suffix(, 0)
    }},
    {"bytes.js", (const unsigned char[]){
#embed "js/bytes.js" suffix(, 0)
    }},
    {"checks.js", (const unsigned char[]){
#embed "js/checks.js" suffix(, 0)
    }},
    {"cookies.js", (const unsigned char[]){
#embed "js/cookies.js" suffix(, 0)
    }},
    {"crypto-js.js", (const unsigned char[]){
#embed "js/crypto-js.js" suffix(, 0)
    }},
    {"expect.js", (const unsigned char[]){
#embed "js/expect.js" suffix(, 0)
    }},
    {"globals.js", (const unsigned char[]){
#embed "js/globals.js" suffix(, 0)
    }},
    {"jetbrains-crypto.js", (const unsigned char[]){
#embed "js/jetbrains-crypto.js" suffix(, 0)
    }},
    {"jetbrains.js", (const unsigned char[]){
#embed "js/jetbrains.js" suffix(, 0)
    }},
    {"loader.js", (const unsigned char[]){
#embed "js/loader.js" suffix(, 0)
    }},
    {"lodash.js", (const unsigned char[]){
#embed "js/lodash.js" suffix(, 0)
    }},
    {"long-integers.js", (const unsigned char[]){
#embed "js/long-integers.js" suffix(, 0)
    }},
    {"main.js", (const unsigned char[]){
#embed "js/main.js" suffix(, 0)
    }},
    {"moment.js", (const unsigned char[]){
#embed "js/moment.js" suffix(, 0)
    }},
    {"postman-legacy.js", (const unsigned char[]){
#embed "js/postman-legacy.js" suffix(, 0)
    }},
    {"postman-request.js", (const unsigned char[]){
#embed "js/postman-request.js" suffix(, 0)
    }},
    {"postman-response.js", (const unsigned char[]){
#embed "js/postman-response.js" suffix(, 0)
    }},
    {"postman-scope.js", (const unsigned char[]){
#embed "js/postman-scope.js" suffix(, 0)
    }},
    {"postman-url.js", (const unsigned char[]){
#embed "js/postman-url.js" suffix(, 0)
    }},
    {"postman.js", (const unsigned char[]){
#embed "js/postman.js" suffix(, 0)
    }},
    {"property-list.js", (const unsigned char[]){
#embed "js/property-list.js" suffix(, 0)
    }},
    {"response-checks.js", (const unsigned char[]){
#embed "js/response-checks.js" suffix(, 0)
    }},
    {"schema.js", (const unsigned char[]){
#embed "js/schema.js" suffix(, 0)
    }},
    {"script.js", (const unsigned char[]){
#embed "js/script.js" suffix(, 0)
    }},
    {"search-params.js", (const unsigned char[]){
#embed "js/search-params.js" suffix(, 0)
    }},
    {"show.js", (const unsigned char[]){
#embed "js/show.js" suffix(, 0)
    }},
    {"source.js", (const unsigned char[]){
#embed "js/source.js" suffix(, 0)
    }},
    {"strict.js", (const unsigned char[]){
#embed "js/strict.js" suffix(, 0)
    }},
    {"values.js", (const unsigned char[]){
#embed "js/values.js" suffix(, 0)
    }},
    {"variables.js", (const unsigned char[]){
#embed "js/variables.js" suffix(, 0)
    }},
};

const char *libretto_script_source(const char *name) {
    for (size_t index = 0; index < sizeof files / sizeof files[0]; index++) {
        if (strcmp(files[index].name, name) == 0) return (const char *)files[index].source;
    }
    return NULL;
}
