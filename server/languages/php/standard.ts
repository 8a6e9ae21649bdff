// The names that PHP and its usual extensions declare. `library/` has the types of those that matter.
import { words } from '../../model/collections.ts';
import { Meaning } from '../../../workers/languages/php/terms.ts';

const FUNCTIONS = words(`
  _ abs acos acosh addcslashes addslashes array_all array_any array_change_key_case array_chunk array_column
  array_combine array_count_values array_diff array_diff_assoc array_diff_key array_diff_uassoc array_diff_ukey
  array_fill array_fill_keys array_filter array_find array_find_key array_first array_flip array_intersect
  array_intersect_assoc array_intersect_key array_intersect_uassoc array_intersect_ukey array_is_list array_key_exists
  array_key_first array_key_last array_keys array_last array_map array_merge array_merge_recursive array_multisort
  array_pad array_pop array_product array_push array_rand array_reduce array_replace array_replace_recursive
  array_reverse array_search array_shift array_slice array_splice array_sum array_udiff array_udiff_assoc
  array_udiff_uassoc array_uintersect array_uintersect_assoc array_uintersect_uassoc array_unique array_unshift
  array_values array_walk array_walk_recursive arsort asin asinh asort assert assert_options atan atan2 atanh
  base64_decode base64_encode base_convert basename bin2hex bind_textdomain_codeset bindec bindtextdomain boolval
  call_user_func call_user_func_array ceil chdir checkdate checkdnsrr chgrp chmod chop chown chr chroot chunk_split
  class_alias class_exists class_implements class_parents class_uses clearstatcache closedir closelog compact
  connection_aborted connection_status constant convert_uudecode convert_uuencode copy cos cosh count count_chars
  crc32 crypt ctype_alnum ctype_alpha ctype_cntrl ctype_digit ctype_graph ctype_lower ctype_print ctype_punct
  ctype_space ctype_upper ctype_xdigit current date dcgettext dcngettext debug_backtrace debug_print_backtrace
  debug_zval_dump decbin dechex decoct define defined deg2rad dgettext dir dirname disk_free_space disk_total_space
  diskfreespace dl dngettext doubleval end enum_exists error_clear_last error_get_last error_log error_reporting
  escapeshellarg escapeshellcmd exec exp explode expm1 extension_loaded extract fastcgi_finish_request fclose
  fdatasync fdiv feof fflush fgetc fgetcsv fgets file file_exists file_get_contents file_put_contents fileatime
  filectime filegroup fileinode filemtime fileowner fileperms filesize filetype filter_has_var filter_id filter_input
  filter_input_array filter_list filter_var filter_var_array floatval flock floor flush fmod fnmatch fopen
  forward_static_call forward_static_call_array fpassthru fpow fprintf fputcsv fputs fread fscanf fseek fsockopen
  fstat fsync ftell ftok ftruncate func_get_arg func_get_args func_num_args function_exists fwrite get_browser
  get_called_class get_cfg_var get_class get_class_methods get_class_vars get_current_user get_debug_type
  get_declared_classes get_declared_interfaces get_declared_traits get_defined_constants get_defined_functions
  get_defined_vars get_error_handler get_exception_handler get_extension_funcs get_headers get_html_translation_table
  get_include_path get_included_files get_loaded_extensions get_mangled_object_vars get_meta_tags get_object_vars
  get_parent_class get_required_files get_resource_id get_resource_type get_resources getallheaders getcwd getdate
  getenv gethostbyaddr gethostbyname gethostbynamel gethostname getimagesize getimagesizefromstring getlastmod getmxrr
  getmygid getmyinode getmypid getmyuid getopt getprotobyname getprotobynumber getrandmax getrusage getservbyname
  getservbyport gettext gettimeofday gettype glob gmdate gmmktime gmstrftime hash hash_algos hash_copy hash_equals
  hash_file hash_final hash_hkdf hash_hmac hash_hmac_algos hash_hmac_file hash_init hash_pbkdf2 hash_update
  hash_update_file hash_update_stream header header_register_callback header_remove headers_list headers_sent hebrev
  hex2bin hexdec highlight_file highlight_string hrtime html_entity_decode htmlentities htmlspecialchars
  htmlspecialchars_decode http_build_query http_clear_last_response_headers http_get_last_response_headers
  http_response_code hypot iconv idate ignore_user_abort image_type_to_extension image_type_to_mime_type implode
  in_array inet_ntop inet_pton ini_alter ini_get ini_get_all ini_parse_quantity ini_restore ini_set intdiv
  interface_exists intval ip2long iptcembed iptcparse is_a is_array is_bool is_callable is_countable is_dir is_double
  is_executable is_file is_finite is_float is_infinite is_int is_integer is_iterable is_link is_long is_nan is_null
  is_numeric is_object is_readable is_resource is_scalar is_string is_subclass_of is_uploaded_file is_writable
  is_writeable iterator_apply iterator_count iterator_to_array join json_decode json_encode json_last_error
  json_last_error_msg json_validate key key_exists krsort ksort lcfirst lcg_value lchgrp lchown levenshtein link
  linkinfo localeconv localtime log log10 log1p long2ip lstat ltrim mail max md5 md5_file memory_get_peak_usage
  memory_get_usage memory_reset_peak_usage metaphone method_exists mhash microtime mime_content_type min mkdir mktime
  move_uploaded_file mt_getrandmax mt_rand mt_srand natcasesort natsort net_get_interfaces next ngettext nl2br
  nl_langinfo number_format ob_clean ob_end_clean ob_end_flush ob_flush ob_get_clean ob_get_contents ob_get_flush
  ob_get_length ob_get_level ob_get_status ob_gzhandler ob_implicit_flush ob_list_handlers ob_start octdec opendir
  openlog ord output_add_rewrite_var output_reset_rewrite_vars pack parse_ini_file parse_ini_string parse_str
  parse_url passthru password_algos password_get_info password_hash password_needs_rehash password_verify pathinfo
  pclose pfsockopen php_ini_loaded_file php_ini_scanned_files php_sapi_name php_strip_whitespace php_uname phpcredits
  phpinfo phpversion pi popen pos pow preg_filter preg_grep preg_last_error preg_last_error_msg preg_match
  preg_match_all preg_quote preg_replace preg_replace_callback preg_replace_callback_array preg_split prev print_r
  printf proc_close proc_get_status proc_nice proc_open proc_terminate property_exists putenv quoted_printable_decode
  quoted_printable_encode quotemeta rad2deg rand random_bytes random_int range rawurldecode rawurlencode readdir
  readfile readgzfile readline readlink realpath realpath_cache_get realpath_cache_size register_shutdown_function
  register_tick_function rename request_parse_body reset restore_error_handler restore_exception_handler rewind
  rewinddir rmdir round rsort rtrim scandir serialize session_abort session_cache_expire session_cache_limiter
  session_commit session_create_id session_decode session_destroy session_encode session_gc session_get_cookie_params
  session_id session_module_name session_name session_regenerate_id session_register_shutdown session_reset
  session_save_path session_set_cookie_params session_set_save_handler session_start session_status session_unset
  session_write_close set_error_handler set_exception_handler set_file_buffer set_include_path set_time_limit
  setcookie setlocale setrawcookie settype sha1 sha1_file shell_exec show_source shuffle similar_text sin sinh sizeof
  sleep sort soundex sprintf sqrt srand sscanf stat str_contains str_decrement str_ends_with str_getcsv str_increment
  str_ireplace str_pad str_repeat str_replace str_rot13 str_shuffle str_split str_starts_with str_word_count
  strcasecmp strchr strcmp strcoll strcspn strftime strip_tags stripcslashes stripos stripslashes stristr strlen
  strnatcasecmp strnatcmp strncasecmp strncmp strpbrk strpos strptime strrchr strrev strripos strrpos strspn strstr
  strtok strtolower strtotime strtoupper strtr strval substr substr_compare substr_count substr_replace symlink
  sys_get_temp_dir sys_getloadavg syslog system tan tanh tempnam textdomain time time_nanosleep time_sleep_until
  tmpfile token_get_all token_name touch trait_exists trigger_error trim uasort ucfirst ucwords uksort umask uniqid
  unlink unpack unregister_tick_function unserialize urldecode urlencode user_error usleep usort utf8_decode
  utf8_encode var_dump var_export version_compare vfprintf vprintf vsprintf wordwrap`);

const CLASSES = words(`
  addressinfo allowdynamicproperties arrayaccess arrayobject attribute backedenum closure collator countable
  dateinterval dateperiod datetime datetimeimmutable datetimeinterface datetimezone deflatecontext directory fiber
  generator hashcontext inflatecontext iteratoraggregate jsonserializable locale messageformatter normalizer
  numberformatter phptoken reflector resourcebundle returntypewillchange sensitiveparameter sensitiveparametervalue
  serializable sessionhandler sessionhandlerinterface sessionidinterface sessionupdatetimestamphandlerinterface shmop
  socket spoofchecker stringable throwable transliterator traversable uconverter unitenum weakmap weakreference
  xsltprocessor __php_incomplete_class finfo php_user_filter stdclass`);

const CONSTANTS = words('STDIN STDOUT STDERR DIRECTORY_SEPARATOR PATH_SEPARATOR INF NAN');

/** An extension has more names than are worth listing, and goes by their prefix. */
const EXTENSIONS = {
  functions: new RegExp(
    String.raw`^(?:mb|curl|openssl|sodium|mysqli|pg|oci|odbc|sqlsrv|ldap|imap|ftp|posix|pcntl|socket|stream|xml|` +
      String.raw`xmlwriter|libxml|simplexml|iconv|intl\w*|collator|datefmt|numfmt|msgfmt|locale|normalizer|` +
      String.raw`resourcebundle|transliterator|grapheme|readline|shmop|shm|sem|msg|opcache|apcu?|xdebug|gmp|exif|` +
      String.raw`finfo|mhash|cal|easter|timezone|date|inflate|deflate|zlib|spl|gc|cli|dom|pdo|zend|dns|idn|sapi|` +
      String.raw`apache)_|^(?:gz|jd|bz|bc|image)[a-z0-9]+$|tojd$`,
  ),
  constants: new RegExp(
    String.raw`^(?:PHP|E|JSON|PREG|CURL\w*|ENT|SORT|FILTER|FILE|FILEINFO|LOCK|GLOB|PATHINFO|STR|ARRAY|COUNT|CASE|EXTR|` +
      String.raw`DATE|LC|LOG|M|MB|T|LIBXML|XML|OPENSSL|SODIUM|PASSWORD|STREAM|SEEK|UPLOAD_ERR|DEBUG_BACKTRACE|INI|` +
      String.raw`INPUT|MYSQLI|PGSQL|LDAP|IMAGETYPE|IMG|SIG\w*|ZLIB|HTML|INTL|IDNA|DNS|SCANDIR|FNM)_|^SIG[A-Z\d]+$`,
  ),
};

export const isStandardClass = (name: string): boolean =>
  CLASSES.has(name.toLowerCase()) ||
  /^(?:Spl|Reflection|DOM|Intl|Recursive|Curl|CURL|OpenSSL|Sysv|SQLite3|PDO|Phar|XML|SimpleXML)\w*$|^(?:Random|FFI|Dom|Pdo|Uri|BcMath)\\|^\w*Iterator$/.test(
    name,
  );

export const isStandard = (name: string, meaning: number): boolean =>
  meaning === Meaning.Function ? FUNCTIONS.has(name.toLowerCase()) : CONSTANTS.has(name) || name.startsWith('PHP_');

export const isOfExtension = (name: string, meaning: number): boolean =>
  meaning === Meaning.Function ? EXTENSIONS.functions.test(name.toLowerCase()) : EXTENSIONS.constants.test(name);
