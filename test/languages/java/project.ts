// A small Java project for the incremental property test. The first content of each file is healthy.
const model = (body) => `package app.model;\nimport java.util.*;\n${body}\n`;
const app = (body) => `package app;\nimport java.util.*;\nimport app.model.*;\n${body}\n`;

export const project = {
  'java/core/src/app/model/Base.java': [
    model('public class Base { public int id; public static class Key {} public void save(Object o) {} }'),
    model('public class Base extends User { private int id; public void save(String s) {} }'),
    model('public interface Base { int id = 0; }'),
  ],
  'java/core/src/app/model/User.java': [
    model(
      'public class User extends Base { public String name() { return ""; } public Team team; public void save(int n) {} }',
    ),
    model('public record User(String name, Team team) {}'),
    model('import lombok.*;\n@Data public class User { String name; Key key; }'),
    'package app.moved;\npublic class User { public String name() { return ""; } }\n',
  ],
  'java/core/src/app/model/Team.java': [
    model('public enum Team { RED, BLUE; public static List<User> all() { return null; } }'),
    model('public class Team { public static final int RED = 1; public static Set<Team> all() { return null; } }'),
    model('class Team {}\nclass Base {}'),
  ],
  'java/core/src/app/model/Store.java': [
    model('public interface Store<T> { T find(int id); }'),
    model('public interface Store<T> { T find(long id); T first(); }'),
    model('public interface Store<T> extends Store<List<T>> {}'),
  ],
  'java/web/src/app/model/Extra.java': [
    model('class Extra {}'),
    model('public class User { public int name; }'),
    'class {',
  ],
  'java/web/src/app/Disk.java': [
    app('public class Disk implements Store<User> { public User find(int id) { return null; } }'),
    app('public class Disk extends Base implements Store<Team> { public Team find(long id) { return null; } }'),
    app('public class Disk extends org.lib.Drive {}'),
  ],
  'java/web/src/app/Main.java': [
    app(`import static app.model.Team.*;
class Main {
  void run(Disk disk) {
    var user = disk.find(1);
    user.save(user.id); user.save(user.name());
    all().stream().map(User::name).forEach(name -> new User.Key());
    switch (user.team) { case RED: }
    Store<User> store = id -> new User() { public String name() { return super.name(); } };
  }
}`),
    app('import app.model.User;\nclass Main { Object run(Store<User> store) { return store.find(1).name(); } }'),
  ],
};
