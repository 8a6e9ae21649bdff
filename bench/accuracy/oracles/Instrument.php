<?php
// php Instrument.php ROOT FILE...
// Prints the declarations and sites that PHP-Parser finds, with the full names that it gives, and rewrites the files in
// place so that each access to a member of a value tells Trace.php its receiver. No line moves.
use PhpParser\{Lexer, Node, Node\Expr, Node\Name, Node\Scalar, Node\Stmt, NodeTraverser, NodeVisitor, ParserFactory};

require 'PhpParser/autoload.php';

final class Sites extends PhpParser\NodeVisitorAbstract
{
    public array $out = ['declarations' => [], 'names' => [], 'members' => [], 'classes' => []];
    public array $insertions = [];
    public string $file;
    public string $text;
    /** The nodes around the current one. */
    private array $path = [];

    private function at(Node $node, string $word): array
    {
        $offset = $node->getEndFilePos() + 1 - strlen($word);
        $line = strrpos($this->text, "\n", $offset - strlen($this->text));
        return [$this->file, $node->getEndLine() - 1, $offset - ($line === false ? 0 : $line + 1)];
    }

    private function owner(): ?Stmt\ClassLike
    {
        foreach (array_reverse($this->path) as $node) if ($node instanceof Stmt\ClassLike) return $node;
        return null;
    }

    private function key(Node $node): string
    {
        return "$this->file:{$node->getEndLine()}";
    }

    private function declare(Node $at, string $name, string $kind, string $id, bool $isMember = false): void
    {
        $owner = $isMember ? $this->key($this->owner()) : null;
        $this->out['declarations'][] = ['at' => $this->at($at, $name)] + compact('name', 'kind', 'id', 'owner');
    }

    private function use(Name $name, string $kind, ?string $full = null): void
    {
        if ($name->isSpecialClassName()) return;
        $resolved = $full ?? $name->getAttribute('resolvedName');
        $names = $resolved ? [$resolved] : [$name->getAttribute('namespacedName'), $name];
        $ids = array_map(fn ($each) => "$kind " . strtolower((string) $each), $names);
        $this->out['names'][] = ['at' => $this->at($name, $name->getLast()), 'word' => $name->getLast(), 'ids' => $ids];
    }

    /** Whether a call around the receiver would change what the code does, or be no valid syntax. */
    private function isDelicate(Node $node, Node $receiver): bool
    {
        for ($each = $receiver; $each instanceof Node; $each = $each->var ?? null)
            if ($each instanceof Expr\NullsafeMethodCall || $each instanceof Expr\NullsafePropertyFetch) return true;
        $isThis = $receiver instanceof Expr\Variable && $receiver->name === 'this';
        $isQuiet = false;
        foreach (array_reverse($this->path) as $outer) {
            if ($outer instanceof Scalar\Encapsed || ($outer->class ?? null) === $node && !$outer instanceof Expr\StaticCall) return true;
            $isQuiet = $outer instanceof Expr\Isset_ || $outer instanceof Expr\Empty_ || $outer instanceof Stmt\Unset_
                || $outer instanceof Expr\BinaryOp\Coalesce && $outer->left === $node || $outer instanceof Expr\AssignOp\Coalesce && $outer->var === $node;
            if ($isQuiet || ($outer->var ?? null) !== $node) break;
            $node = $outer;
        }
        return $isQuiet && !$isThis;
    }

    private function access(Node $node, Node $receiver, string $kind): void
    {
        if (!$node->name instanceof Node\Identifier || in_array($node->name->toLowerString(), ['class', '__construct'])) return;
        [$name, $owner, $site] = [$node->name->name, $this->owner(), count($this->out['members'])];
        $class = null;
        if ($receiver instanceof Name) {
            $word = $receiver->toLowerString();
            if (!$receiver->isSpecialClassName()) $class = $receiver->getAttribute('resolvedName');
            elseif (!$owner instanceof Stmt\Trait_) $class = $word === 'parent' ? $owner?->extends?->getAttribute('resolvedName') : $owner->namespacedName ?? null;
        } elseif (!$this->isDelicate($node, $receiver)) {
            $scope = $owner ? 'self::class' : 'null';
            $this->insertions[] = [$receiver->getStartFilePos(), '\knockon_trace('];
            $this->insertions[] = [$receiver->getEndFilePos() + 1, ",$site,'$kind','$name',$scope)"];
        }
        $this->out['members'][] = ['at' => $this->at($node->name, $name), 'class' => $class?->toString()] + compact('kind', 'name');
    }

    public function leaveNode(Node $node): void
    {
        array_pop($this->path);
    }

    public function enterNode(Node $node): void
    {
        $parent = end($this->path);
        $field = fn (Node $at, string $name, string $kind) => $this->declare($at, $name, 'field', $this->key($this->owner()) . ":$kind:$name", true);
        if ($node instanceof Stmt\ClassLike) {
            $full = $node->name ? strtolower($node->namespacedName->toString()) : null;
            if ($full) $this->declare($node->name, $node->name->name, 'type', "class $full");
            $traits = array_merge(...array_map(fn ($each) => $each->traits, $node->getTraitUses()));
            $bases = array_merge($traits, is_array($node->extends ?? null) ? $node->extends : array_filter([$node->extends ?? null]), $node->implements ?? []);
            $this->out['classes'][] = ['id' => $this->key($node), 'name' => $full, 'bases' => $bases];
        } elseif ($node instanceof Stmt\Function_) {
            $this->declare($node->name, $node->name->name, 'function', 'function ' . strtolower($node->namespacedName->toString()));
        } elseif ($node instanceof Stmt\ClassMethod) {
            $this->declare($node->name, $node->name->name, 'method', $this->key($node), true);
        } elseif ($node instanceof Stmt\PropertyProperty) {
            $field($node->name, $node->name->name, 'field');
        } elseif ($node instanceof Node\Param && $node->flags) {
            $field($node->var, $node->var->name, 'field');
        } elseif ($node instanceof Stmt\EnumCase || $node instanceof Node\Const_ && $parent instanceof Stmt\ClassConst) {
            $field($node->name, $node->name->name, 'constant');
        } elseif ($node instanceof Stmt\UseUse) {
            $kind = [1 => 'class', 2 => 'function', 3 => 'constant'][$node->type ?: $parent->type];
            $this->use($node->name, $kind, ($parent instanceof Stmt\GroupUse ? "$parent->prefix\\" : '') . $node->name);
        } elseif ($node instanceof Name && !$parent instanceof Stmt\UseUse && !$parent instanceof Stmt\GroupUse && !$parent instanceof Stmt\Namespace_) {
            $this->use($node, $parent instanceof Expr\FuncCall ? 'function' : ($parent instanceof Expr\ConstFetch ? 'constant' : 'class'));
        } elseif ($node instanceof Expr\MethodCall || $node instanceof Expr\NullsafeMethodCall || $node instanceof Expr\StaticCall) {
            $this->access($node, $node->var ?? $node->class, 'method');
        } elseif ($node instanceof Expr\PropertyFetch || $node instanceof Expr\NullsafePropertyFetch || $node instanceof Expr\StaticPropertyFetch) {
            $this->access($node, $node->var ?? $node->class, 'field');
        } elseif ($node instanceof Expr\ClassConstFetch) {
            $this->access($node, $node->class, 'constant');
        }
        $this->path[] = $node;
    }
}

$lexer = new Lexer(['usedAttributes' => ['startLine', 'endLine', 'startFilePos', 'endFilePos']]);
$parser = (new ParserFactory())->create(ParserFactory::PREFER_PHP7, $lexer);
$sites = new Sites();
foreach (array_slice($argv, 2) as $file) {
    [$sites->file, $sites->text, $sites->insertions] = [$file, file_get_contents("$argv[1]/$file"), []];
    try {
        $nodes = $parser->parse($sites->text);
        foreach ([new NodeVisitor\NameResolver(null, ['replaceNodes' => false]), $sites] as $visitor) {
            $traverser = new NodeTraverser();
            $traverser->addVisitor($visitor);
            $traverser->traverse($nodes);
        }
    } catch (PhpParser\Error) {
        continue;
    }
    usort($sites->insertions, fn ($a, $b) => $a[0] <=> $b[0]);
    [$text, $done] = ['', 0];
    foreach ($sites->insertions as [$offset, $added]) [$text, $done] = [$text . substr($sites->text, $done, $offset - $done) . $added, $offset];
    file_put_contents("$argv[1]/$file", $text . substr($sites->text, $done));
}
foreach ($sites->out['classes'] as &$class) $class['bases'] = array_map(fn ($each) => strtolower($each->getAttribute('resolvedName')), $class['bases']);
echo json_encode($sites->out, JSON_INVALID_UTF8_SUBSTITUTE);
