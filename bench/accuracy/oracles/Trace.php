<?php
// Loaded before a suite that Instrument.php has rewritten. Notes which declaration each site reaches, as PHP's own
// reflection finds it. A declaration goes by its file and last line, or by those of its class and its name.

final class KnockonTrace
{
    public static array $seen = [];

    private static function place(ReflectionClass|ReflectionMethod $it): ?string
    {
        $root = getenv('TRACE_ROOT') . '/';
        $file = (string) $it->getFileName();
        return str_starts_with($file, $root) && is_file($file) ? substr($file, strlen($root)) . ':' . $it->getEndLine() : null;
    }

    private static function member(ReflectionClass $class, string $kind, string $name)
    {
        if ($kind === 'method') return $class->hasMethod($name) ? $class->getMethod($name) : null;
        if ($kind === 'field') return $class->hasProperty($name) ? $class->getProperty($name) : null;
        return $class->getReflectionConstant($name) ?: null;
    }

    /** '' for what is declared outside the corpus, and null for what is not declared. */
    private static function find(ReflectionClass $class, string $kind, string $name): ?string
    {
        $member = self::member($class, $kind, $name);
        if (!$member) return null;
        $owner = $member->getDeclaringClass();
        // A double stands for what it doubles.
        if (str_contains((string) $owner->getFileName(), "eval()'d")) {
            foreach (array_filter([$owner->getParentClass(), ...array_values($owner->getInterfaces())]) as $base)
                if ($found = self::find($base, $kind, $name)) return $found;
            return '';
        }
        if ($kind === 'method') return self::place($member) ?? '';
        foreach ($owner->getTraits() as $trait) if ($found = self::find($trait, $kind, $name)) return $found;
        return ($place = self::place($owner)) ? "$place:$kind:$name" : '';
    }

    public static function note(int $site, string $class, string $kind, string $name, ?string $scope): void
    {
        // A private member of the calling class hides that of a subclass.
        $own = $scope && is_a($class, $scope, true) ? self::member(new ReflectionClass($scope), $kind, $name) : null;
        $found = self::find(new ReflectionClass($own?->isPrivate() ? $scope : $class), $kind, $name);
        if ($found !== null) file_put_contents(getenv('TRACE_FILE'), "$site $found\n", FILE_APPEND);
    }
}

function knockon_trace($value, int $site, string $kind, string $name, ?string $scope)
{
    $class = is_object($value) ? $value::class : $value;
    if (is_string($class) && !isset(KnockonTrace::$seen[$site][$class])) {
        KnockonTrace::$seen[$site][$class] = true;
        if (class_exists($class)) KnockonTrace::note($site, $class, $kind, $name, $scope);
    }
    return $value;
}
